package amazebot2016.utils;

import java.awt.Point;

/** Clockwise from east, on a grid whose y grows southward. */
public enum Compass {
    EAST, SOUTH, WEST, NORTH;

    public Point getVector() {
        return new Point(this == EAST ? 1 : this == WEST ? -1 : 0, this == SOUTH ? 1 : this == NORTH ? -1 : 0);
    }

    public Compass getRight() { return values()[(ordinal() + 1) % 4]; }
    public Compass getOpposite() { return values()[(ordinal() + 2) % 4]; }
    public Compass getLeft() { return values()[(ordinal() + 3) % 4]; }
}
