#include <Python.h>
#include <c10/core/Device.h>
static PyModuleDef module = {PyModuleDef_HEAD_INIT, "demo"};
PyMODINIT_FUNC PyInit_demo() { return c10::Device("cpu").is_cpu() ? PyModule_Create(&module) : nullptr; }
