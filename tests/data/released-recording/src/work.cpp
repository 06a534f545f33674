#include <work.hpp>

int work() { return 21; }
