#include <numpy/arrayobject.h>
long item_size(PyArray_Descr* type) { return type->elsize; }
