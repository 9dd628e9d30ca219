#pragma once

// The protein tables of MaxQuant and DIA-NN.
#include "core/table/table.hpp"

namespace dpca {

bool isProteomics(const Table& table);
/// MaxQuant has several columns per sample: those of the best quantity. Empty for other tables.
Indices proteomicsSamples(const Table& table);
/// Per row: whether MaxQuant marks it as no real finding.
std::vector<bool> flaggedProteins(const Table& table);

}  // namespace dpca
