// A first bot. It tries every way from every cell, and goes back when none is left.
package bots.MyBot;

import amazebot2016.BotBrain;
import amazebot2016.utils.Compass;
import java.awt.Point;
import java.util.HashSet;
import java.util.Set;

/** A new one is made for each maze. The game ends as soon as the bot enters the goal. */
public class Brain extends BotBrain {
    private final Set<Point> tried = new HashSet<>();

    public String getName() {
        return "My bot";
    }

    public void run() {
        tried.add(getStartPosition());
        explore(getStartPosition());
    }

    /** To save energy, look(way) before you move, and head for getGoalCorner(). */
    private void explore(Point here) {
        for (Compass way : Compass.values()) {
            Point next = new Point(here.x + way.getVector().x, here.y + way.getVector().y);
            if (tried.add(next) && move(way)) {
                explore(next);
                move(way.getOpposite());
            }
        }
    }
}
