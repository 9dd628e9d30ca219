export type * from "../built/core.js";
export { Analysis, type Answer, type Details, type Question } from "./analysis.js";
export type { CoreOptions } from "./core.js";
export { InputError, Interrupted, Pending } from "./errors.js";
export type { Files } from "./input/files.js";
export { type Source, textSource } from "./input/source.js";
export { methods, VERSION } from "./output/methods.js";
export { readSettingsFile, writeSettingsFile } from "./output/settings-file.js";
export { defaultSettings, patched, type Settings, type SettingsPatch } from "./settings.js";
