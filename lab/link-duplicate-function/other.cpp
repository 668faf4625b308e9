#include "twice.hpp"
