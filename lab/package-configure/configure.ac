AC_INIT([demo], [1.0])
AM_INIT_AUTOMAKE([foreign])
AC_PROG_CC
AC_CHECK_HEADER([popt.h], [], [AC_MSG_ERROR([popt.h is required])])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
