// What WSU's agents expect of this header, for those that come without it.
#ifndef ACTION_H
#define ACTION_H
#include <vector>
using namespace std;

enum Action { GOFORWARD, TURNLEFT, TURNRIGHT, GRAB, SHOOT, CLIMB };
using ActionList = vector<Action>;
void PrintAction(Action);

#endif
