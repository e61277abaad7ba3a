package amazebot2016;

import amazebot2016.utils.Compass;
import java.awt.Point;
import java.util.Locale;

/** What an AMazeBot bot extends. Each Point is a new one, for bots change those they are given. */
public abstract class BotBrain implements BrainInterface {
    public abstract void run();

    public String getName() { return getClass().getName(); }

    public boolean move(Compass way) { return Host.act(way.name().toLowerCase(Locale.ROOT)); }
    public boolean look(Compass way) { return Host.act("look ".concat(way.name().toLowerCase(Locale.ROOT))); }
    public boolean move(String way) { return move(compass(way)); }
    public boolean look(String way) { return look(compass(way)); }

    public Point getPosition() {
        Host.act("position");
        return new Point(Host.position);
    }

    public Point getStartPosition() { return new Point(Host.start); }
    public Point getGoalCorner() { return new Point(Host.goal); }
    public int getEnergy() { return Host.energy; }

    public void print(Object text) { System.out.print(text); }
    public void println(Object text) { System.out.println(text); }
    public void println() { System.out.println(); }
    public void clearLog() {}
    public boolean isInteractive() { return false; }

    public void printMazeType() { println("the maze's type is hidden"); }
    public void printMazeSeed() { println("the maze's seed is hidden"); }
    public void primtMazeSeed() { printMazeSeed(); } // as the contest's page spells it

    private static Compass compass(String name) {
        for (Compass way : Compass.values()) {
            if (way.name().equalsIgnoreCase(name) || way.name().substring(0, 1).equalsIgnoreCase(name)) return way;
        }
        fogwalk.Channel.fail("illegal action", new Throwable(), "\"" + name + "\" is no direction");
        return null;
    }
}
