// What WSU's agents expect of this header, for those that come without it.
#ifndef LOCATION_H
#define LOCATION_H

struct Location {
    int X, Y;
    Location();
    Location(int x, int y);
    Location(const Location &);
    Location &operator=(const Location &);
    bool operator==(const Location &) const;
};
bool Adjacent(const Location &, const Location &);

#endif
