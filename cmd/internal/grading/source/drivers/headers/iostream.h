// Turbo C++ had this header, and no namespaces.
#include <iostream>
using std::cerr; using std::cin; using std::cout; using std::endl; using std::flush; using std::ios;
