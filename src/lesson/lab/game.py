def draw_sprite(screen, sprite, color):
    pygame.draw.rect(screen, color, (sprite.get_left(), sprite.get_top(), sprite.width, sprite.height))


def play_game():
    pygame.init()
    screen = pygame.display.set_mode((WINDOW_SIZE))
    clock = pygame.time.Clock()
    player = Sprite(PLAYER_BOX)
    while True:
        jump = False
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            if event.type == pygame.KEYDOWN and event.key == pygame.K_SPACE:
                jump = True
        keys = pygame.key.get_pressed()
        play_frame(player, WALLS, keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], jump)

        screen.fill("white")
        for wall in WALLS:
            draw_sprite(screen, wall, "gray45")
        draw_sprite(screen, player, "royalblue")
        pygame.display.flip()
        clock.tick(60)


WALLS = [
    WALL_LIST
]
play_game()
