package wumpusworld;

import java.util.Arrays;

/**
 * The world as an agent for BTH's course sees it.
 *
 * Agents also make worlds of their own, to train or to try plans out, so this class can play by itself.
 * No game that is scored is played here: for that, see BthHost. It never holds more than the agent has sensed.
 */
public class World {
    public static final int DIR_UP = 0, DIR_RIGHT = 1, DIR_DOWN = 2, DIR_LEFT = 3;
    public static final String A_MOVE = "m", A_GRAB = "g", A_CLIMB = "c", A_SHOOT = "s";
    public static final String A_TURN_LEFT = "l", A_TURN_RIGHT = "r";
    public static final String BREEZE = "B", STENCH = "S", PIT = "P", WUMPUS = "W";
    public static final String GLITTER = "G", GOLD = "T", UNKNOWN = "U";

    private static final int[] STEP_X = {0, 1, 0, -1}, STEP_Y = {1, 0, -1, 0}; // by direction

    final int side;
    final String[][] letters; // by x and y, counted from 1
    int playerX, playerY, facing, points;
    boolean trapped, arrowSpent, killed, rich, ended;

    public World(int size) {
        this(new String[size + 1][size + 1], size, 1, 1, DIR_RIGHT);
        for (String[] column : letters) Arrays.fill(column, UNKNOWN);
        letters[1][1] = "";
    }

    public World(String[][] cells, int size, int x, int y, int direction) {
        letters = cells;
        side = size;
        playerX = x;
        playerY = y;
        facing = direction;
    }

    /** As in the course, the score and the flags start afresh. A copy of the real game is empty where unvisited. */
    public World cloneWorld() {
        String[][] copy = Arrays.stream(letters).map(String[]::clone).toArray(String[][]::new);
        return new World(copy, side, playerX, playerY, facing);
    }

    public int getScore() { return points; }
    public int getSize() { return side; }
    public int getPlayerX() { return playerX; }
    public int getPlayerY() { return playerY; }
    public int getDirection() { return facing; }
    public boolean gameOver() { return ended; }
    public boolean isInPit() { return trapped; }
    public boolean hasArrow() { return !arrowSpent; }
    public boolean wumpusAlive() { return !killed; }
    public boolean hasGold() { return rich; }

    public boolean isValidPosition(int x, int y) { return Math.min(x, y) >= 1 && Math.max(x, y) <= side; }
    public boolean isUnknown(int x, int y) { return holds(x, y, UNKNOWN); }
    public boolean isVisited(int x, int y) { return isValidPosition(x, y) && !isUnknown(x, y); }
    public boolean hasPlayer(int x, int y) { return x == playerX && y == playerY; }
    public boolean hasBreeze(int x, int y) { return isVisited(x, y) && holds(x, y, BREEZE); }
    public boolean hasStench(int x, int y) { return isVisited(x, y) && holds(x, y, STENCH); }
    public boolean hasGlitter(int x, int y) { return isVisited(x, y) && holds(x, y, GLITTER); }
    public boolean hasPit(int x, int y) { return isVisited(x, y) && holds(x, y, PIT); }
    public boolean hasWumpus(int x, int y) { return isVisited(x, y) && holds(x, y, WUMPUS); }

    public void addWumpus(int x, int y) { addHazard(x, y, WUMPUS, STENCH); }
    public void addPit(int x, int y) { addHazard(x, y, PIT, BREEZE); }
    public void addGold(int x, int y) { mark(x, y, GLITTER, true); }

    /** True for a turn, a real move, the first shot and taking the gold. */
    public boolean doAction(String action) {
        if (ended) return false;
        points--;
        switch (action) {
            case A_TURN_LEFT:
            case A_TURN_RIGHT:
                facing = (facing + (action.equals(A_TURN_RIGHT) ? 1 : 3)) % 4;
                return true;
            case A_MOVE: return walk();
            case A_GRAB: return takeGold();
            case A_SHOOT: return fire();
            case A_CLIMB: trapped = false; // and false is returned, as in the course
            default: return false;
        }
    }

    private boolean walk() {
        if (trapped || !isValidPosition(playerX + STEP_X[facing], playerY + STEP_Y[facing])) return false;
        playerX += STEP_X[facing];
        playerY += STEP_Y[facing];
        mark(playerX, playerY, UNKNOWN, false);
        trapped = holds(playerX, playerY, PIT);
        ended = holds(playerX, playerY, WUMPUS);
        if (trapped) points -= 1000;
        if (ended) points -= 1000;
        return true;
    }

    private boolean takeGold() {
        if (!hasGlitter(playerX, playerY)) return false;
        mark(playerX, playerY, GLITTER, false);
        points += 1000;
        rich = ended = true;
        return true;
    }

    private boolean fire() {
        if (arrowSpent) return false;
        arrowSpent = true;
        points -= 10;
        for (int far = 0; far < side; far++) {
            if (holds(playerX + far * STEP_X[facing], playerY + far * STEP_Y[facing], WUMPUS)) clearWumpus();
        }
        return true;
    }

    final void clearWumpus() {
        killed = true;
        for (int x = 1; x <= side; x++) {
            for (int y = 1; y <= side; y++) {
                mark(x, y, WUMPUS, false);
                mark(x, y, STENCH, false);
            }
        }
    }

    final void mark(int x, int y, String letter, boolean isThere) {
        if (isValidPosition(x, y)) letters[x][y] = letters[x][y].replace(letter, "").concat(isThere ? letter : "");
    }

    private boolean holds(int x, int y, String letter) {
        return isValidPosition(x, y) && letters[x][y].contains(letter);
    }

    private void addHazard(int x, int y, String hazard, String warning) {
        mark(x, y, hazard, true);
        for (int way = 0; way < 4; way++) mark(x + STEP_X[way], y + STEP_Y[way], warning, true);
    }
}
