lib_LTLIBRARIES = liberror.la
liberror_la_SOURCES = error.c
