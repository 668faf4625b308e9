add_library(part part.c)
