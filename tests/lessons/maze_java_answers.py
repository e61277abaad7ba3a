ANSWERS = {
    "java-map": [
        """
    private static final int WALL = -1, OPEN = 0, UNKNOWN = 9;

    private static int[][] newMap(Point p) {
        int[][] all = new int[MAX_COORD + 1][MAX_COORD + 1];
        for (int[] column : all) Arrays.fill(column, UNKNOWN);
        all[p.x][p.y] = OPEN;
        return all;
    }
""",
        ("new int[MAZE_SIZE][MAZE_SIZE]", "new int[29][29]", "fixed number"),
        ("[start.x][start.y]", "[start.y][start.x]", "swapped"),
        ("UNKNOWN = 0", "UNKNOWN = 3", "every cell but the start is UNKNOWN"),
    ],
    "java-step": [
        """
    boolean step(Compass way) {
        if (move(way.name())) {
            here.translate(way.getVector().x, way.getVector().y);
            map[here.x][here.y] = OPEN;
            return true;
        }
        try {
            map[ahead(here, way).x][ahead(here, way).y] = WALL;
        } catch (ArrayIndexOutOfBoundsException outside) {
        }
        return false;
    }
""",
        ("return moved", "return move(way)", "exactly once"),
        ("if (moved) here", "here", "leaves the bot where it was"),
        ("if (inside(next)) ", "", "outside the maze, so it has no place"),
    ],
    "java-look": [
        """
    boolean isOpen(Compass way) {
        Point p = ahead(here, way);
        switch (inside(p) ? map[p.x][p.y] : WALL) {
            case OPEN: return true;
            case WALL: return false;
            default:
                map[p.x][p.y] = WALL;
                if (look(way)) map[p.x][p.y] = OPEN;
                return isOpen(way);
        }
    }
""",
        ("map[next.x][next.y] == UNKNOWN", "true", "a look wastes energy"),
        ("map[next.x][next.y] = look(way) ? OPEN : WALL;", "return look(way);", "Store what you learn"),
        ("look(way)", "move(way)", "do not move"),
    ],
    "java-dead-ends": [
        """
    void explore() {
        Deque<Compass> back = new ArrayDeque<>();
        while (true) {
            visited.add(here);
            Compass best = null;
            for (Compass way : Compass.values()) {
                if (isOpen(way) && !visited.contains(ahead(here, way))) best = way;
            }
            if (best == null && back.isEmpty()) return;
            if (best != null) back.push(best.getOpposite());
            step(best == null ? back.pop() : best);
        }
    }
""",
        ("step(way.getOpposite());", "", "go back one cell"),
        ("visited.add(new Point(here));", "", "walks in circles"),
        ("isOpen(way)", "inside(ahead(here, way))", "bumped into a wall"),
    ],
    "java-route": [
        """
    List<Compass> shortestRoute() {
        int[][] far = new int[MAZE_SIZE][MAZE_SIZE];
        for (int[] column : far) Arrays.fill(column, 999);
        for (int i = 0; i < Math.pow(MAZE_SIZE, 4); i++) {
            Point p = new Point(i % MAZE_SIZE, i / MAZE_SIZE % MAZE_SIZE);
            if (isGoal(p)) far[p.x][p.y] = 0;
            for (Compass way : Compass.values()) {
                Point q = ahead(p, way);
                if (!inside(q) || map[p.x][p.y] == WALL) continue;
                far[p.x][p.y] = Math.min(far[p.x][p.y], far[q.x][q.y] + 1);
            }
        }
        if (far[here.x][here.y] == 999) return null;
        List<Compass> route = new LinkedList<>();
        Compass way = Compass.NORTH;
        for (Point p = here; !isGoal(p); way = way.getLeft()) {
            Point q = ahead(p, way);
            if (!inside(q) || far[q.x][q.y] >= far[p.x][p.y]) continue;
            route.add(way);
            p = q;
        }
        return route;
    }
""",
        ("removeFirst", "removeLast", "not a shortest route"),
        ("!= WALL", "== OPEN", "Treat an UNKNOWN cell as open"),
        (" && map[next.x][next.y] != WALL", "", "which is a wall"),
    ],
    "java-replan": [
        """
    public void run() {
        List<Compass> route = shortestRoute();
        if (route == null) return;
        if (isOpen(route.get(0))) step(route.get(0));
        run();
    }
""",
        ("break;", "return;", "plan a new route"),
        ("while (true) {", "explore();\n        while (here == null) {", "walks farther"),
        ("break;", "{ while (!isOpen(way)) {} }", "wait for a wall to open"),
    ],
}
