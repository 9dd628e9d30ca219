// For the threaded build. Emscripten's default allocator has one lock for all threads, which makes
// REML five times slower. Its mimalloc has none, but strands freed large blocks, so that memory
// grows with every file. So mimalloc gets the small blocks, and emmalloc, beneath it, the large.
#include <emscripten/emmalloc.h>
#include <mimalloc.h>

#include <cstdlib>
#include <new>

namespace {

constexpr size_t kLarge = 1 << 16;

// Above 2 GB, mimalloc recognises its own blocks only in its arenas.
[[gnu::constructor]] void keepToArenas() { mi_option_enable(mi_option_disallow_os_alloc); }

}  // namespace

extern "C" {

void* malloc(size_t size) { return size < kLarge ? mi_malloc(size) : emmalloc_malloc(size); }

void free(void* block) { mi_is_in_heap_region(block) ? mi_free(block) : emmalloc_free(block); }

void* realloc(void* block, size_t size) {
  if (block == nullptr) return malloc(size);
  return mi_is_in_heap_region(block) ? mi_realloc(block, size) : emmalloc_realloc(block, size);
}
}

void* operator new(size_t size) {
  if (void* block = malloc(size)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept { free(block); }
void operator delete(void* block, size_t /*size*/) noexcept { free(block); }
