// A first agent. It wanders at random, and grabs the gold if it comes across it.
package wumpusworld;

/** A new one is made for each game. */
public class MyAgent implements Agent {
    private final World world;

    public MyAgent(World world) {
        this.world = world;
    }

    /** Called until the game ends. The actions are A_MOVE, A_TURN_LEFT, A_TURN_RIGHT, A_GRAB, A_SHOOT and A_CLIMB. */
    public void doAction() {
        // Cells count from (1,1). For any visited cell, ask hasBreeze, hasStench, hasGlitter or hasPit.
        int x = world.getPlayerX();
        int y = world.getPlayerY();
        if (world.hasGlitter(x, y)) {
            world.doAction(World.A_GRAB);
        } else if (world.isInPit()) {
            world.doAction(World.A_CLIMB);
        } else if (Math.random() < 0.6) {
            world.doAction(World.A_MOVE);
        } else {
            world.doAction(World.A_TURN_LEFT);
        }
    }
}
