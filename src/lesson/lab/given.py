import pygame
from pygame import Rect, Vector2

GRAVITY = 0.5
MAX_STEP = 8


class Sprite:
    def __init__(self, center_x, center_y, width, height):
        self.center_x, self.center_y = center_x, center_y
        self.width, self.height = width, height
        self.change_x = self.change_y = 0

    def get_left(self): return self.center_x - self.width / 2
    def get_right(self): return self.center_x + self.width / 2
    def get_top(self): return self.center_y - self.height / 2
    def get_bottom(self): return self.center_y + self.height / 2
    def set_left(self, x): self.center_x = x + self.width / 2
    def set_right(self, x): self.center_x = x - self.width / 2
    def set_top(self, y): self.center_y = y + self.height / 2
    def set_bottom(self, y): self.center_y = y - self.height / 2


# Touching is not overlapping.
def check_collision(a, b):
    apart_in_x = a.get_right() <= b.get_left() or a.get_left() >= b.get_right()
    apart_in_y = a.get_bottom() <= b.get_top() or a.get_top() >= b.get_bottom()
    return not apart_in_x and not apart_in_y


def check_collision_list(sprite, sprites):
    return [other for other in sprites if check_collision(sprite, other)]
