# Writes the man page from the program's own --help.
# Usage: cmake -DPROGRAM=PATH -DVERSION=VERSION -DOUTPUT=PATH -P ManPage.cmake

# Appends to `page` the help of the command that the arguments name, then that of each of its commands.
function(add_help)
  execute_process(COMMAND ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "\nCommands:(\n  [^\n]*)+" commands "${help}")
  string(REGEX MATCHALL "\n  [a-z]+" commands "${commands}")

  # Newer versions of CLI11 put long options in a column of their own, and do not label the usage line.
  string(REGEX REPLACE " +\n" "\n" help "${help}")
  string(REGEX REPLACE "\n  (-.,) +--" "\n  \\1--" help "${help}")
  string(REGEX REPLACE "\n +--" "\n  --" help "${help}")
  string(REGEX REPLACE "\n+(buildwhy [^\n]*)\n+" "\nUsage: \\1\n\n" help "${help}")

  string(REPLACE "\\" "\\e" help "${help}")
  string(REPLACE "-" "\\-" help "${help}")
  # A description follows a gap, or is on the next line, or (where the name fills its column) follows one space.
  string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" help "${help}")
  string(REGEX REPLACE "\n  ([^ \n][^\n]*)\n   +" "\n.TP\n\\\\fB\\1\\\\fR\n" help "${help}")
  string(REGEX REPLACE "\n  ([^ \n]+ [^ \n]+) " "\n.TP\n\\\\fB\\1\\\\fR\n" help "${help}")
  string(REGEX REPLACE "\n +" "\n" help "${help}")
  string(REGEX REPLACE "\nUsage: ([^\n]*)" "\n.PP\nUsage: \\\\fB\\1\\\\fR" help "${help}")
  string(REGEX REPLACE "\n\n([A-Za-z ]+):\n" "\n.SS \\1\n" help "${help}")
  string(STRIP "${help}" help)
  string(REGEX REPLACE "\n\n+" "\n.PP\n" help "${help}")

  set(heading DESCRIPTION)
  if(ARGN)
    string(JOIN " " heading buildwhy ${ARGN})
  endif()
  string(APPEND page ".SH ${heading}\n${help}\n")
  foreach(command ${commands})
    string(STRIP "${command}" command)
    add_help(${ARGN} ${command})
  endforeach()
  set(page "${page}" PARENT_SCOPE)
endfunction()

set(page ".TH BUILDWHY 1 \"\" \"buildwhy ${VERSION}\"\n.nh\n.ad l\n")
string(APPEND page ".SH NAME\nbuildwhy \\- say why a build failed, and how to fix it\n")
add_help()
string(APPEND page ".SH SEE ALSO\nThe manual is in share/doc/buildwhy/docs, under the same prefix as the program.\n")
file(WRITE ${OUTPUT} "${page}")
