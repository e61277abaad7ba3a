// The host of a WSU agent in C++, with the parts of the simulator that the agent does not bring.
#include "host.hpp"

#include "Action.h"
#include "Location.h"
#include "Orientation.h"
#include "Percept.h"

#include "Agent.h"

#ifndef OWN_Action
void PrintAction(Action action) {
    const char *names[] = {"GOFORWARD", "TURNLEFT", "TURNRIGHT", "GRAB", "SHOOT", "CLIMB"};
    std::cout << (unsigned(action) < 6 ? names[action] : "?");
}
#endif

#ifndef OWN_Orientation
void PrintOrientation(Orientation orientation) {
    const char *names[] = {"RIGHT", "UP", "LEFT", "DOWN"};
    std::cout << names[orientation & 3];
}
#endif

#ifndef OWN_Location
Location::Location() : X(0), Y(0) {}
Location::Location(int x, int y) : X(x), Y(y) {}
Location::Location(const Location &) = default;
Location &Location::operator=(const Location &) = default;
bool Location::operator==(const Location &other) const { return X == other.X && Y == other.Y; }
bool Adjacent(const Location &a, const Location &b) { return abs(a.X - b.X) + abs(a.Y - b.Y) == 1; }
#endif

#ifndef OWN_Percept
Percept::Percept() : Percept(false, false, false, false, false) {}
Percept::Percept(bool stench, bool breeze, bool glitter, bool bump, bool scream)
    : Stench(stench), Breeze(breeze), Glitter(glitter), Bump(bump), Scream(scream) {}
Percept::Percept(const Percept &) = default;
Percept &Percept::operator=(const Percept &) = default;
void Percept::SetPercept(bool stench, bool breeze, bool glitter, bool bump, bool scream) {
    *this = Percept(stench, breeze, glitter, bump, scream);
}
void Percept::Print() {
    printf("[Stench=%d,Breeze=%d,Glitter=%d,Bump=%d,Scream=%d]", Stench, Breeze, Glitter, Bump, Scream);
}
#endif

int main(int, char **arguments) {
    static const char *const actions[] = {"forward\n", "left\n", "right\n", "grab\n", "shoot\n", "climb\n"};
    Agent *agent = nullptr;
    return fogwalk::serve(arguments[1], [&](char order, int number) {
        if (order == 'n') agent = new Agent();
        if (order == 'i') agent->Initialize();
        if (order == 'o') agent->GameOver(number);
        if (order == 'd') delete agent;
        if (order == 'p') {
            Percept percept(number & 1, number & 2, number & 4, number & 8, number & 16);
            unsigned action = agent->Process(percept);
            fogwalk::say(action < 6 ? actions[action] : "?a number outside the enum\n");
        }
    });
}
