"""For a real robot on a real board: advisor, referee, serial link, firmware and the course's tester."""
