// What WSU's agents expect of this header, for those that come without it.
#ifndef ORIENTATION_H
#define ORIENTATION_H

enum Orientation { RIGHT, UP, LEFT, DOWN };
void PrintOrientation(Orientation);

#endif
