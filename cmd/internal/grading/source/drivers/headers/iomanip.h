// Turbo C++ had this header, and no namespaces.
#include <iomanip>
using std::setfill; using std::setprecision; using std::setw;
