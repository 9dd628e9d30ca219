#pragma once

// Read counts: the filter, TMM (Robinson and Oshlack 2010) and log2 CPM, with edgeR's defaults.
#include "core/base/blocks.hpp"

namespace dpca {

/// How many samples must express an item. It follows the study's size and not its groups, so that
/// no label shapes the data.
Index expressingSamples(Index samples);

/// The items with 15 reads in all, and in enough samples the CPM of 10 reads in the median library.
Indices expressedItems(const Blocks& counts);

/// Per sample: its reads, times its TMM factor.
Vector effectiveLibraries(const Blocks& counts);

/// With a prior count of 2 in a library of `meanLibrary`, and in proportion in others.
Blocks logCpm(const Blocks& counts, const Vector& libraries, double meanLibrary);

/// What a later sample needs to get its effective library on its own. TMM's reference is one
/// sample, which a shared file must not hold, so this has the pooled counts instead, and the
/// linear correction that turns TMM against them into the study's own factors.
struct FrozenCounts {
  Vector pooled;  ///< Per item: the mean count.
  double meanLibrary = 1;
  double shift = 0;       ///< Added to the log2 library, as is slopes'(log2 profile - centre).
  Vector centre, slopes;  ///< Per item.
};

FrozenCounts freezeCounts(const Blocks& counts, const Vector& libraries);
Vector effectiveLibraries(const Blocks& counts, const FrozenCounts& frozen);

}  // namespace dpca
