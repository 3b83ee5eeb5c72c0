// Declares a function that the WebAssembly imports from the package.
#pragma once

#ifdef __EMSCRIPTEN__
#define SPN_IMPORT(name) __attribute__((import_module("host"), import_name(#name)))
#else
#define SPN_IMPORT(name)
#endif
