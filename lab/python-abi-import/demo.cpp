#include <Python.h>
#include <string>
int greet(const std::string& name);
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "demo"};
PyMODINIT_FUNC PyInit_demo() { return greet("") ? nullptr : PyModule_Create(&module); }
