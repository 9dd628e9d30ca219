#pragma once

// Every tolerance of the REML solver. The criterion is -2 log likelihood, so its differences have
// no unit; theta is a term's variance over the residual's.
namespace dpca::tolerance {

// Degenerate responses, as shares of their sum of squares.
/// About the square of a double's precision: what centring leaves of a constant.
constexpr double kConstantResponse = 1e-26;
/// Below this, the residual is rounding in the input's last digits, and the likelihood has no maximum.
constexpr double kNoResidual = 1e-9;
/// The residual that is then lent. It is above kNoResidual, and too small to show in a share.
constexpr double kLentResidual = 1e-8;
/// Past this ratio, Omega's factor has too few digits left.
constexpr double kLargestTheta = 1e10;
/// A rescaled theta lands this far past that bound, so that rounding cannot leave it short.
constexpr double kPastBound = 1e-12;

// The line search.
/// Armijo's usual constant: the part of the predicted decrease that a step must deliver.
constexpr double kSufficientDecrease = 1e-4;
/// The criterion's rounding error. A last step may raise it this much, and a smaller gain ends a polish.
constexpr double kCriterionNoise = 1e-9;

// Convergence.
/// The error after a Newton step is about the square of its length, so this leaves 1e-7.
constexpr double kLastNewtonStep = 3e-4;
/// Scoring converges only linearly, so it runs until its predicted decrease is below the noise.
constexpr double kLastScoringDecrease = 1e-10;
/// A failed line search counts as converged if it promised less than this, which moves no share.
constexpr double kNegligibleDecrease = 1e-4;

// The bound at zero.
/// A trace or a multiplier below this is zero but for rounding, and frees no term.
constexpr double kZeroGradient = 1e-12;
/// A term leaves zero only if its gradient is negative by this share, or it would leave and return forever.
constexpr double kEnteringMargin = 1e-9;
/// This near zero, in units of its scale, a term's derivatives have no digits, so it goes all the way.
constexpr double kSnapToZero = 1e-8;
/// Unless it fills its scale to within this: then that last part may be all that the data support.
constexpr double kFillsScale = 1e-6;

// Steps, in units of each term's scale.
/// The quadratic model holds between these. Beyond them, scoring takes over.
constexpr double kNewtonLargestRise = 0.3, kNewtonLargestFall = 0.4;
/// A scoring step may shrink the residual to this share at most, which keeps theta finite.
constexpr double kLeastResidualLeft = 0.01;
/// A restart that comes this near a known optimum is taken to end there.
constexpr double kSameBasin = 0.1;

// Several starts.
/// Another optimum replaces the best if it gains more than ten times the noise.
constexpr double kBetterOptimum = 1e-8;
/// A gain this large is another basin, not a more exact answer, so the search goes on from there.
constexpr double kNewBasin = 1e-3;

// Polishing.
/// The theta from which derivatives lose too many digits, after Newton's steps and after scoring's.
constexpr double kIllConditionedNewton = 1e6, kIllConditionedScoring = 100;
/// Values from a QR decomposition are good to about this.
constexpr double kExactCriterionNoise = 1e-11;
/// Past the inverse of a double's precision, the residual is zero.
constexpr double kUnboundedTheta = 1e17;

}  // namespace dpca::tolerance
