"""What a teacher hands out: the assignment file, the students' kit and Gradescope's autograder."""
