#!/usr/bin/env bash
# check.sh CHECK SOURCE BUILD WORK: one of the checks below, as CMakeLists.txt runs them.
set -euo pipefail
readonly check=$1 source=$2 build=$3 work=$4
readonly copy="$work/moved copy"
readonly scratch=$work/$check

fail() {
    echo "$1" >&2
    exit 1
}

# build_and_test PROJECT [CMAKE OPTION...]
build_and_test() {
    cmake -S "$1" -B "$scratch/build" --no-warn-unused-cli "${@:2}"
    cmake --build "$scratch/build" --parallel 2
    ctest --test-dir "$scratch/build" --output-on-failure --no-tests=error
}

# A Jolt of the developer's own is the user's to find; the fetched one comes with the package.
finding=("-DCMAKE_PREFIX_PATH=$copy")
if [[ $JOLT == 1 && $JOLT_DIR != "$source"/.deps/* ]]; then
    finding+=("-DJolt_DIR=$JOLT_DIR")
fi

no_dependencies=()
for package in Jolt Bullet PkgConfig GTest draco fmt glm meshoptimizer nlohmann_json tomlplusplus; do
    no_dependencies+=("-DCMAKE_DISABLE_FIND_PACKAGE_$package=ON")
done

unpacks() {
    cpack --config "$build/CPackConfig.cmake" -C "$CONFIG" -B "$scratch"
    rm -rf "$copy"
    mkdir "$copy"
    tar --extract --file "$scratch"/spinneret-*-*.tar.gz --directory "$copy" --strip-components 1
    rm -rf "$scratch/_CPack_Packages"
}

plays_the_tour() {
    cd "$scratch"
    "$copy/bin/spinneret" run tour
    if [[ $BULLET == 1 ]]; then
        "$copy/bin/spinneret" run tour --physics bullet
    fi
}

has_no_way_back() {
    [[ -z $(find "$copy" -type l -lname '/*') ]] || fail "A link leaves the package."
    # Debug information names the sources, and Jolt's headers are not ours.
    local unsearched=(--exclude-dir=Jolt)
    [[ $CONFIG == Release ]] || unsearched+=('--exclude=*.a')
    if grep --recursive --files-with-matches --fixed-strings "${unsearched[@]}" -e "$source/" -e "$build/" "$copy"; then
        fail "These files name the checkout."
    fi
    local library
    library=$(find "$copy" -type f -name 'libJolt.so*')
    if [[ -n $library ]]; then
        [[ $(ldd "$copy/bin/spinneret") == *"=> $copy/"*libJolt* ]] || fail "The program does not load its own Jolt."
        [[ $(readelf --section-headers "$library") != *.symtab* ]] || fail "Jolt is not stripped."
    fi
}

builds_the_examples() {
    build_and_test "$source/examples" "${finding[@]}"
    [[ $JOLT == 0 || -n $(find "$scratch/build" -type f -name example_host_jolt) ]] || fail "host_jolt was left out."
    [[ $BULLET == 0 || -n $(find "$scratch/build" -type f -name example_conformance) ]] ||
        fail "conformance was left out."
}

finds_each_component() {
    local engines=()
    [[ $JOLT == 0 ]] || engines+=(jolt)
    [[ $BULLET == 0 ]] || engines+=(bullet)
    build_and_test "$source/tests/package/user" "${finding[@]}" "-DENGINES=${engines[*]}"
}

finds_the_mechanics_alone() {
    build_and_test "$source/tests/package/user" "${finding[@]}" "${no_dependencies[@]}"
    if cmake "$scratch/build" -DENGINES=havok 2>"$scratch/refusal"; then
        fail "A component that does not exist was found."
    fi
    grep 'cannot be used' "$scratch/refusal"
}

# From a repository of the files as they are now, committed or not.
is_fetched_from_git() {
    unset "${!GIT_@}"
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    local origin=$scratch/origin
    git init --quiet --initial-branch main "$origin"
    cp --recursive "$source"/{CMakeLists.txt,LICENSE,cmake,conformance,include,src} "$origin"
    git -C "$origin" add --all
    git -C "$origin" -c user.name=test -c user.email= commit --quiet --message "All that a user builds"
    # In libstdc++'s debug mode, as with Visual Studio, most iterators are not pointers, and their use is checked.
    build_and_test "$source/tests/package/user" "-DURL=file://$origin" "${no_dependencies[@]}" \
        -DCMAKE_CXX_FLAGS=-D_GLIBCXX_DEBUG
}

rm -rf "$scratch"
mkdir -p "$scratch"
"$check"
