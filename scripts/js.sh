#!/usr/bin/env bash
# Builds, checks and serves the npm package in bindings/js. Use ./dev npm, ./dev web, ./dev test, bench or lint.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
readonly root package=$root/bindings/js
# shellcheck source=scripts/install.sh
source "$root/scripts/install.sh"

# Emscripten's own binaryen is too old to link with optimization, so a newer one has an environment of its own.
find_emscripten() {
    local prefix=$root/.deps/emscripten binaryen=$root/.deps/binaryen
    if [[ ! -x $prefix/bin/emcc || ! -x $binaryen/bin/wasm-opt ]]; then
        conda_tool >/dev/null || return 1
        echo "Fetching Emscripten 4.0.9 (2 GB), which Debian lacks, from conda-forge into $prefix"
        from_conda_forge "$prefix" emscripten=4.0.9 && from_conda_forge "$binaryen" binaryen=121 || return 1
    fi
    # Last, so that its Node and its Clang are used only where the machine has none.
    export PATH=$PATH:$prefix/bin EMSDK_PYTHON=$prefix/bin/python3 EM_BINARYEN_ROOT=$binaryen
    if ! node --eval 'process.exit(import.meta.dirname ? 0 : 1)' --input-type module 2>/dev/null; then
        export PATH=$prefix/bin:$PATH
    fi
    emscripten=$prefix/bin
}

# find_tools STATUS: exits with that status if they cannot be had.
find_tools() {
    if ! find_emscripten; then
        echo "The npm package needs Emscripten from conda-forge, through micromamba, mamba or conda. It cannot be had, so the package is left out." >&2
        exit "$1"
    fi
    cd "$package"
    if [[ ! node_modules/.package-lock.json -nt package.json ]] && ! npm install --loglevel error; then
        echo "The npm package's tools could not be installed by npm." >&2
        exit "$1"
    fi
    touch node_modules/.package-lock.json
    export PATH=$package/node_modules/.bin:$PATH
    node tools/abi.mjs "$root/build-wasm"
}

# build_wasm TARGET...
build_wasm() {
    if [[ ! -f $root/build-wasm/build.ninja ]]; then
        (cd "$root" && "$emscripten/emcmake" cmake --preset wasm --log-level=WARNING >/dev/null)
    fi
    cmake --build "$root/build-wasm" --parallel "$(nproc)" --target "$@"
}

compile() {
    rm -rf dist
    tsc --project tsconfig.build.json
}

pack() {
    build_wasm spinneret
    compile
    install --mode 644 "$root/build-wasm/bin/spinneret.wasm" dist
    cp "$root/LICENSE" .
    mkdir -p "$root/build"
    echo "Wrote build/$(npm pack --silent --pack-destination "$root/build")"
}

build_site() {
    vite build playground --outDir "$root/build/playground" --emptyOutDir --logLevel warn
}

case ${1:-} in
    pack)
        find_tools 2
        pack
        ;;
    serve)
        find_tools 2
        pack
        build_site
        echo "The playground is the static site in build/playground."
        exec vite preview playground --outDir "$root/build/playground" --host 127.0.0.1 "${@:2}"
        ;;
    prepare)
        find_tools "$skipped"
        pack
        build_wasm conformance
        build_site
        ;;
    test)
        [[ -f $root/build-wasm/bin/conformance.wasm && -d $package/dist ]] || {
            echo "The npm package has not been built: ./dev test says why."
            exit "$skipped"
        }
        find_tools "$skipped"
        if [[ $2 == browser ]] && ! has "${CHROMIUM:-chromium}"; then
            echo "There is no chromium on the PATH, and CHROMIUM names no other."
            exit "$skipped"
        fi
        exec node --test --test-concurrency 1 --test-reporter spec "test/$2"/*.test.mjs
        ;;
    bench)
        find_tools "$skipped"
        pack >/dev/null
        exec node test/bench.mjs
        ;;
    lint)
        find_tools "$skipped"
        echo "tsc, ESLint and Prettier: bindings/js"
        [[ -d dist ]] || compile
        tsc
        eslint --max-warnings 0
        prettier --check --log-level warn .
        ;;
    *) fail "scripts/js.sh takes pack, serve, prepare, test, bench or lint." ;;
esac
