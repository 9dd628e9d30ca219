// The few parts of Plotly that the adapter uses; its modules ship without types.
declare module "plotly.js/lib/core" {
  type Spec = { data: object[]; layout: object; config?: object };
  const Plotly: {
    register(modules: unknown[]): void;
    react(element: HTMLElement, spec: Spec): Promise<unknown>;
    purge(element: HTMLElement): void;
    toImage(
      spec: Spec,
      options: { format: string; width: number; height: number; imageDataOnly: true },
    ): Promise<string>;
  };
  export default Plotly;
}
declare module "plotly.js/*";
