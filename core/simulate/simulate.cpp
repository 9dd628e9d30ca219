#include "core/simulate/simulate.hpp"

#include "core/base/linalg.hpp"
#include "core/base/random.hpp"
#include "core/base/say.hpp"
#include "core/base/text.hpp"
#include "core/design/resample.hpp"

namespace dpca {
namespace {

constexpr Index kItems = 2'000;

struct Layout {
  std::string heading;
  Names levels;
  Matrix effects;  ///< items x levels
  Codes groups, batches;
  double batch = 0, noise = 1;
};

void addSamples(Layout& layout, Index group, Index count, Index batch = 0) {
  layout.groups.insert(layout.groups.end(), count, group);
  layout.batches.insert(layout.batches.end(), count, batch);
}

Layout replicated(Layout layout, Index replicates) {
  for (Index group = 0; group < std::ssize(layout.levels); ++group) addSamples(layout, group, replicates);
  return layout;
}

/// Patterns that each move a tenth of the items.
Matrix programmes(Random& random, Index count) {
  return random.normals(kItems, count).unaryExpr([&](double x) { return random.uniform() < 0.1 ? x : 0; });
}

/// Development along one programme, and a last stage that turns off into another.
Layout timeCourse(Random& random) {
  Layout layout{.heading = "day"};
  Matrix course(2, 10);
  for (Index day = 0; day < 10; ++day) {
    layout.levels.push_back(std::to_string(2 * day + 1));
    course.col(day) << (day < 9 ? 0.3 * static_cast<double>(day) : 1.2), day < 9 ? 0 : 1.6;
  }
  layout.effects = times(programmes(random, 2), course);
  return replicated(layout, 4);
}

/// The toxic compounds share one programme, and differ along a second.
Layout toxicology(Random& random) {
  const Matrix response{{0, 2.0, 0.2, 2.1, 0.1, 1.9, 0}, {0, 1.1, 0, 0.9, 0.1, -1.1, 0}, {0, 0, 0.4, 0, -0.4, 0, 0.1}};
  const Names levels{"control", "toxic 1", "safe 2", "toxic 3", "safe 4", "toxic 5", "safe 6"};
  return replicated({.heading = "compound", .levels = levels, .effects = times(programmes(random, 3), response)}, 5);
}

/// No true group effect, and batches split 10:2 and 2:10.
Layout confounded() {
  Layout layout{.heading = "group", .levels = {"control", "treated"}, .effects = Matrix::Zero(kItems, 2), .batch = 0.6};
  for (Index batch = 0; batch < 2; ++batch) {
    for (Index group = 0; group < 2; ++group) addSamples(layout, group, group == batch ? 10 : 2, batch);
  }
  return layout;
}

Layout fourGroups(Random& random, const SimulationOptions& options) {
  Layout layout{"group",       {"A", "B", "C", "D"}, options.effect * random.normals(kItems, 4), {}, {},
                options.batch, options.noise};
  for (Index group = 0; group < 4; ++group) {
    for (Index i = 0; i < options.replicates; ++i) addSamples(layout, group, 1, (group + i) % 3);
  }
  return layout;
}

Layout layOut(Random& random, const SimulationOptions& options) {
  switch (options.scenario) {
    case Scenario::timeCourse: return timeCourse(random);
    case Scenario::toxicology: return toxicology(random);
    case Scenario::confounded: return confounded();
    case Scenario::noise: return fourGroups(random, {.effect = 0, .batch = 0, .replicates = 5});
    case Scenario::sandbox: break;
  }
  return fourGroups(random, options);
}

}  // namespace

Simulation simulate(const SimulationOptions& options) {
  if (options.replicates < 1 || options.replicates > 50) throw InputError(say("badReplicates"));
  Random random(options.seed);
  const Layout layout = layOut(random, options);
  const Matrix baseline = 8 + random.normals(kItems, 1).array();
  const Matrix batchEffects = layout.batch * random.normals(kItems, 3);
  const Index n = std::ssize(layout.groups);
  const Matrix noise = layout.noise * random.normals(kItems, n);
  // Within batches, so that a shuffle takes the groups away and leaves the design balanced.
  Random shuffler(options.shuffle, 1);
  const Codes labels =
      options.shuffle > 0 ? pick(layout.groups, shuffleWithin(range(n), layout.batches, shuffler)) : layout.groups;
  const bool batched = layout.batch > 0 || options.scenario == Scenario::sandbox;

  Simulation result{"gene", "sample\t" + layout.heading + (batched ? "\tbatch\n" : "\n")};
  for (Index j = 0; j < n; ++j) {
    const std::string name = "S" + std::to_string(j + 1);
    result.expression += '\t' + name;
    result.experiment +=
        name + '\t' + layout.levels[labels[j]] + (batched ? '\t' + std::to_string(layout.batches[j] + 1) : "") + '\n';
  }
  for (Index i = 0; i < kItems; ++i) {
    result.expression += "\ngene" + std::to_string(i + 1);
    for (Index j = 0; j < n; ++j) {
      const double value =
          baseline(i) + layout.effects(i, layout.groups[j]) + batchEffects(i, layout.batches[j]) + noise(i, j);
      result.expression += '\t' + formatNumber(std::round(value * 1e4) / 1e4);
    }
  }
  // What each part really adds to these samples' variance. Under shuffled labels, the groups' part
  // is still there, but the labels no longer explain it.
  const auto variance = [](const Matrix& part) { return (part.colwise() - part.rowwise().mean()).squaredNorm(); };
  const double effect = variance(layout.effects(Eigen::placeholders::all, layout.groups));
  result.trueShares = Eigen::Vector3d(options.shuffle > 0 ? 0 : effect,
                                      variance(batchEffects(Eigen::placeholders::all, layout.batches)),
                                      variance(noise) + (options.shuffle > 0 ? effect : 0));
  result.trueShares /= result.trueShares.sum();
  return result;
}

}  // namespace dpca
