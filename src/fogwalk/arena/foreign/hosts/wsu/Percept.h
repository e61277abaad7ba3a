// What WSU's agents expect of this header, for those that come without it.
#ifndef PERCEPT_H
#define PERCEPT_H
#include <vector>
using namespace std;

struct Percept {
    bool Stench, Breeze, Glitter, Bump, Scream;
    Percept();
    Percept(bool stench, bool breeze, bool glitter, bool bump, bool scream);
    Percept(const Percept &);
    Percept &operator=(const Percept &);
    void SetPercept(bool stench, bool breeze, bool glitter, bool bump, bool scream);
    void Print();
};
using PerceptList = vector<Percept>;

#endif
