AC_INIT([demo], [1.0])
AM_INIT_AUTOMAKE([foreign])
LT_INIT
AC_CHECK_HEADERS([error.h windows.h])
AC_CHECK_LIB([absent], [run], [], [AC_MSG_WARN([libabsent not found])])
absent-config --version
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
