"""A platformer loop as a beginner writes one, with the bug named on the command line."""

import sys

import pygame

bug = sys.argv[1]
Box = pygame.FRect
walls = [Box(0, 300, 600, 50), Box(0, 150, 200, 30), Box(330, 120, 60, 180)]
player = Box(40, 260, 30, 40)
vx, vy = 4.5, 0.0


def touching():
    return [walls[i] for i in player.collidelistall(walls)]


def fall():
    global vy
    vy += 1.2 if bug == "double-gravity" else 0.6


for frame in range(1, 91):
    on_ground = player.move(0, 5).collidelist(walls) != -1
    if frame in (3, 12, 52) and on_ground:
        vy = -14
    if bug != "move-before-gravity":
        fall()

    player.y += vy
    for wall in touching():
        going_up = vy < 0
        if going_up:
            player.top = wall.bottom
        else:
            player.bottom = wall.top
        if bug != "keep-change-y" and not (going_up and bug == "sticky-ceiling"):
            vy = 0

    player.x += vx
    for wall in touching():
        player.right = wall.left
        if bug == "sticky-wall":
            vy = 0

    if bug == "move-before-gravity":
        fall()
    print(f"frame {frame}: center_x={player.centerx:.2f}, center_y={player.centery:.2f}, vy={vy:.2f}")
