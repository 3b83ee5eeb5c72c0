# Fails unless LIBRARY exports the calls that HEADER declares, and nothing else.
execute_process(COMMAND "${NM}" --dynamic --defined-only "${LIBRARY}" OUTPUT_VARIABLE table COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^ \n]+\n" exported "${table}")
list(TRANSFORM exported STRIP)

file(READ "${HEADER}" header)
string(REGEX MATCHALL "spn_[a-z_]+\\(" declared "${header}")
list(TRANSFORM declared REPLACE "\\(" "")

set(extra ${exported})
list(REMOVE_ITEM extra ${declared})
list(REMOVE_ITEM declared ${exported})
if(extra OR declared)
    message(FATAL_ERROR "Exported but not declared: ${extra}\nDeclared but not exported: ${declared}")
endif()
