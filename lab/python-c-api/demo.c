#include <Python.h>
PyObject* call(PyObject* f) { return PyEval_CallObject(f, NULL); }
