#include "core/base/parallel.hpp"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace dpca {
namespace {

thread_local bool insideTask = false;
thread_local Observer observer;

/// Set by the observer's thread, for the helpers of its loop.
std::atomic<bool> interrupted = false;

class Loop {
 public:
  Loop(Index count, const std::function<void(Index)>& task) : count_(count), task_(task) {}

  void work() {
    insideTask = true;
    for (Index i = next_++; i < count_; i = next_++) {
      try {
        checkpoint(static_cast<double>(i) / static_cast<double>(count_));
        task_(i);
      } catch (...) {
        next_ = count_;
        const std::scoped_lock lock(mutex_);
        if (!error_ || i < failed_) {
          error_ = std::current_exception();
          failed_ = i;
        }
      }
    }
    insideTask = false;
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  Index count_;
  const std::function<void(Index)>& task_;
  std::atomic<Index> next_ = 0;
  std::mutex mutex_;
  std::exception_ptr error_;
  Index failed_ = 0;
};

/// Threads that wait for loops. They live on, because a browser starts one only between events.
class Pool {
 public:
  explicit Pool(int helpers) {
    for (int i = 0; i < helpers; ++i) threads_.emplace_back([this] { serve(); });
  }
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;

  ~Pool() {
    {
      const std::scoped_lock lock(mutex_);
      closing_ = true;
    }
    posted_.notify_all();
    for (auto& thread : threads_) thread.join();
  }

  [[nodiscard]] int helpers() const { return static_cast<int>(threads_.size()); }

  void run(Loop& loop) {
    std::unique_lock lock(mutex_);
    loop_ = &loop;
    ++generation_;
    lock.unlock();
    posted_.notify_all();
    loop.work();
    lock.lock();
    loop_ = nullptr;
    while (!idle_.wait_for(lock, std::chrono::milliseconds(10), [&] { return busy_ == 0; })) {
      if (observer && observer(kMissing)) interrupted = true;
    }
  }

 private:
  void serve() {
    std::unique_lock lock(mutex_);
    for (std::uint64_t seen = 0;;) {
      posted_.wait(lock, [&] { return closing_ || (loop_ != nullptr && generation_ != seen); });
      if (closing_) return;
      Loop& loop = *loop_;
      seen = generation_;
      ++busy_;
      lock.unlock();
      loop.work();
      lock.lock();
      if (--busy_ == 0) idle_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_, idle_;
  Loop* loop_ = nullptr;
  std::uint64_t generation_ = 0;
  int busy_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

std::unique_ptr<Pool> pool;

}  // namespace

void checkpoint(double done) {
  if (observer) interrupted = interrupted || observer(done);
  if (!interrupted) return;
  if (!insideTask) interrupted = false;
  throw Interrupted();
}

void setThreadCount(int count) { pool = count > 1 ? std::make_unique<Pool>(count - 1) : nullptr; }

int threadCount() { return pool ? pool->helpers() + 1 : 1; }

void setObserver(Observer next) { observer = std::move(next); }

void parallelFor(Index count, const std::function<void(Index)>& task) {
  if (insideTask || count == 1) {
    for (Index i = 0; i < count; ++i) {
      checkpoint(kMissing);
      task(i);
    }
    return;
  }
  Loop loop(count, task);
  if (pool) {
    pool->run(loop);
  } else {
    loop.work();
  }
  interrupted = false;
  loop.rethrow();
}

Matrix parallelSum(Index count, Index rows, Index columns, const std::function<void(Index, Matrix&)>& add) {
  constexpr Index kSpareValues = 50'000'000;
  const Index lanes = std::clamp<Index>(std::min(count, kSpareValues / std::max<Index>(1, rows * columns)), 1, 8);
  std::vector<Matrix> totals(lanes);
  parallelFor(lanes, [&](Index lane) {
    totals[lane].setZero(rows, columns);
    for (Index i = lane; i < count; i += lanes) {
      checkpoint(kMissing);
      add(i, totals[lane]);
    }
  });
  for (Index lane = 1; lane < lanes; ++lane) totals[0] += totals[lane];
  return std::move(totals[0]);
}

}  // namespace dpca
