#include <Python.h>
void adopt(PyObject* o) { Py_TYPE(o) = &PyType_Type; }
