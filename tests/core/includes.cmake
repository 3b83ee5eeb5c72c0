# Fails if the mechanics, or a header of ours that they reach, include anything but these.
cmake_minimum_required(VERSION 3.25)

set(standard algorithm array bit cmath compare cstddef cstdint cstring limits map memory numbers numeric optional span
             string_view tuple type_traits utility vector)

file(GLOB_RECURSE pending "${ROOT}/src/core/*" "${ROOT}/src/weave/*" "${ROOT}/src/claw/*" "${ROOT}/src/web/*"
                          "${ROOT}/src/takedown/*")
if(NOT pending)
    message(FATAL_ERROR "no sources under ${ROOT}")
endif()
set(seen ${pending})
while(pending)
    list(POP_FRONT pending source)
    file(STRINGS "${source}" lines REGEX "^[ \t]*#[ \t]*include")
    foreach(line IN LISTS lines)
        string(REGEX REPLACE "^[^<\"]*[<\"]([^>\"]*).*" "\\1" header "${line}")
        if(header MATCHES "^spinneret/" AND NOT header MATCHES "/(jolt|bullet|backend|world|match)\\.hpp$")
            if(NOT "${ROOT}/include/${header}" IN_LIST seen)
                list(APPEND seen "${ROOT}/include/${header}")
                list(APPEND pending "${ROOT}/include/${header}")
            endif()
        elseif(NOT header IN_LIST standard AND NOT "${ROOT}/src/${header}" IN_LIST seen)
            message(SEND_ERROR "${source} includes ${header}")
        endif()
    endforeach()
endwhile()
