#pragma once

#include "core/base/types.hpp"

namespace dpca {

/// Thrown out of a computation when the observer asks it to stop.
struct Interrupted : std::exception {};

/// Called on the caller's thread between tasks, with the share done. Returning true interrupts.
using Observer = std::function<bool(double done)>;

/// One thread, the caller's, unless this is called. Not while a computation runs.
void setThreadCount(int count);
int threadCount();
void setObserver(Observer observer);
/// Throws Interrupted if the observer has asked for that. Long tasks call it now and then.
void checkpoint(double done = kMissing);

/// Runs task(0) ... task(count - 1) on every thread; a nested call runs on its own thread. If tasks
/// throw, the exception of the lowest index is rethrown, whatever the thread count.
void parallelFor(Index count, const std::function<void(Index)>& task);

/// The sum of what add(i, total) adds to a matrix of zeros. The order of additions depends on the
/// sizes alone, so every thread count gives the same bits.
Matrix parallelSum(Index count, Index rows, Index columns, const std::function<void(Index, Matrix&)>& add);

}  // namespace dpca
