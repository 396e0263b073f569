"""The hero, from the side and from above, and the villagers with their portraits."""

from ..art.canvas import Canvas, Point, grid, symmetric
from ..art.sheet import Sheet

HEAD_SIDE = grid("""
    ..w.oo.w....
    ..wTRRTw....
    ...RooooR...
    .RRooyyooR..
    RRRoooooooR.
    .RRRoRRoRRRR
    rRRRRmmRmmR.
    .rRQRmkmmkm.
    .rrQmmkmmkm.
    ..rrQqmmmmQ.
    ....QQQQQQ..""")
HEAD_FRONT = grid("""
    ...w.oo.w...
    ...wTRRTw...
    ...RooooR...
    .RRoyyoooRR.
    RRoooooooRRR
    .RRoRRoRRoR.
    RRRmmRmmmRRr
    .QmmkmmkmmQ.
    .QmmkmmkmmQ.
    ..qmmmmmmq..
    ...QQQQQQ...""")
HEAD_BACK = HEAD_FRONT.copy().blit(grid("RRRRoRRRoRRr .QRRRRRRRRQ. .QrRRrRRrrQ. ..rrRrrRrr.. ...rrQQrr..."), 0, 6)
PELT = grid(".BBbmQ. bBBBbbb bBBByBb EbyBBBb Eb.bb.E")
PELT_FRONT = grid(".BBbmmQ. bByBbbmQ bBBBBybb EbyBBBbE Eb.bb.bE")

# A pose is the body's drop, the near foot, the far foot and the near hand.
Pose = tuple[int, Point, Point, Point]
STAND: Pose = (0, (5, 21), (9, 21), (4, 17))
RUN: tuple[Pose, ...] = ((0, (11, 20), (2, 20), (2, 15)), (1, (8, 21), (3, 19), (4, 17)),
                         (-1, (5, 21), (9, 18), (8, 15)), (0, (2, 20), (11, 20), (10, 15)),
                         (1, (3, 19), (8, 21), (8, 17)), (-1, (9, 18), (5, 21), (4, 15)))
WALK: tuple[Pose, ...] = (STAND, (1, (9, 21), (4, 21), (3, 17)), STAND, (1, (4, 21), (9, 21), (8, 17)))


def side_view(pose: Pose, head: Canvas = HEAD_SIDE) -> Canvas:
    drop, near_foot, far_foot, hand = pose
    body = Canvas(16, 24)
    for hip, foot, colour in ((8, far_foot, "q"), (6, near_foot, "m")):
        body.line((hip, 18 + drop), foot, colour, 2).put(foot[0] + 2, foot[1] + 1, colour)
    body.blit(PELT, 5, 15 + drop).blit(head, 2, 4 + drop)
    return body.line((5, 15 + drop), hand, "m", 2).fill(int(hand[0]), int(hand[1]) + 1, 2, 1, "Q").outlined()


def facing_view(head: Canvas, clothes: Canvas, stride: int = 0, drop: int = 0) -> Canvas:
    """Seen from the front or back; `stride` is -1, 0 or 1."""
    drop += abs(stride)
    body = Canvas(16, 24)
    for x, side in ((5, 1), (9, -1)):
        body.fill(x, 19, 2, 2 if stride == side else 4, "Q").fill(x, 21, 2, 0 if stride == side else 2, "m")
    body.blit(clothes, 4, 15 + drop)
    for x, side in ((2, 1), (12, -1)):
        body.blit(grid("mm QQ"), x, 16 + drop + (stride == side) - (stride == -side))
    return body.stand(head, 8, 15 + drop).outlined()


def hero_side() -> Sheet:
    wince = HEAD_SIDE.copy().blit(grid("mmmmmm kkmmkk mmrrmm"), 5, 7)
    sheet = Sheet("hero_side", "Faces right; origin 8 24, box -4 -18 8 18")
    sheet.add("idle", side_view(STAND), side_view((1, (5, 21), (9, 21), (4, 18))))
    sheet.add("run", *map(side_view, RUN))
    sheet.add("jump", side_view((-1, (4, 21), (10, 18), (2, 16))))
    sheet.add("fall", side_view((-1, (9, 21), (3, 19), (1, 12))))
    return sheet.add("hurt", side_view((0, (9, 20), (11, 18), (1, 13)), wince))


def hero_top() -> Sheet:
    sheet = Sheet("hero_top", "The first frame of each walk stands still; origin 8 24, box -5 -6 10 6")
    sheet.add("walk down", *(facing_view(HEAD_FRONT, PELT_FRONT, stride) for stride in (0, 1, 0, -1)))
    sheet.add("walk up", *(facing_view(HEAD_BACK, PELT_FRONT.mirrored(), stride) for stride in (0, 1, 0, -1)))
    sheet.add("walk right", *map(side_view, WALK))
    return sheet.add("walk left", *(side_view(pose).mirrored() for pose in WALK))


ELDER = symmetric("....mm ..Qmmm .TQmmm TwwwQm TTmkmm .TQmmQ .Twwww ..Twwq")
POTTER = symmetric("....Ee ...EbE ....ay ..eEEE .eEbbE .eEEEB eEBBBB eEBkBB eaBkBB ewbBBB .e.bbb")
FISHER = symmetric(".....c ....cc ..Bccc BBcBcB .bbbbb .Emkmm .Emkmm ..Qmmm ...QQQ")


def villagers() -> Sheet:
    robe = symmetric(".Tww PpTw PPpT PPPp pPPP pyPy")
    dress = symmetric(".aaB Uaww Uaaa Uyyy UaaU uUUU")
    sheet = Sheet("villagers", "Idle loops, facing down; origin 8 24")
    staff = grid("aA Ua B. B. b. B. B. b. B. B. b. B. B. b. b.")
    sheet.add("elder", *(facing_view(ELDER, robe, 0, drop).blit(Canvas(16, 24).blit(staff, 13, 8).outlined())
                         for drop in (0, 1)))
    sheet.add("potter", *(facing_view(POTTER, dress, 0, drop).recolour("mQ", "Bb") for drop in (0, 1)))
    return sheet.add("fisher", *(facing_view(FISHER, PELT_FRONT.recolour("BbEy", "GgFh"), 0, drop) for drop in (1, 2)))


def bust(clothes: str, skin: str, behind: Canvas) -> Canvas:
    face = behind.ball(16, 33, 12, 8, clothes).fill(13, 23, 6, 4, skin[0])
    face.ball(6.5, 18, 2, 2.5, skin[1]).ball(25.5, 18, 2, 2.5, skin[0]).ball(16, 16.5, 9, 9, skin[:2] + skin[2] * 4)
    face.blit(grid("kkk kwk kkk .u."), 10, 15).blit(grid("kkk kwk kkk .u."), 19, 15)
    return face.fill(15, 19, 2, 1, skin[1]).blit(grid("r..r .rr."), 14, 21)


def straw_hat(x: int, y: int) -> str:
    if abs(x - 15.5) > (y - 1) * 1.35:
        return "."
    if y == 12:
        return "E"
    return "b" if (x + y) % 4 == 0 else "c" if x < 19 else "B"


def portraits() -> Sheet:
    hero = bust("EbB", "qQm", Canvas(32, 32).ball(16, 14, 12, 9, "rR")).blit(symmetric("""
        ......ww...oo
        ......wwwwRoo
        ......TT..RRR
        ....R..RRoooo
        ....RRooooyyy
        ..RRRooyyyooo
        ...RRoooooooo
        RRRRooRoooRoo
        .RRRoRRRoRRRo
        ..RRRR.RRR.RR
        .rRRR...R...R
        ..rR........."""), 3, 2).fill(9, 20, 2, 1, "q").fill(21, 20, 2, 1, "q")
    hero.blit(grid("yy..........y ......y.....y ..y...yy"), 9, 28)
    elder = bust("NpP", "qQm", Canvas(32, 32).ball(16, 17, 12, 7, "tTw")).ball(16, 25.5, 8, 5.5, "tTww")
    elder.blit(symmetric("..www... wwwwww.. T.mmmm.. ..kkk... ..mmm..Q ..QQm.Qm ....wwwq ..wwwwwT .wTT.Trr"), 8, 14)
    elder.fill(12, 10, 8, 1, "Q").fill(13, 12, 6, 1, "Q")
    potter = bust("uUa", "EbB", Canvas(32, 32).ball(16, 17, 12, 12, "eeE").ball(16, 4.5, 5, 3.5, "eEb"))
    potter.blit(symmetric("......aaya ...eEEEEEE ..eEbbbEEE .eEbEEEEe. eEEEEEe... eEEEe..... eEe......."), 6, 6)
    potter.blit(symmetric("a.......... A.......... ........... ........... ........... "
                          "........... .....w..... .......w... .........w."), 5, 21)
    fisher = bust("FgG", "qQm", Canvas(32, 32).ball(16, 16, 11, 7, "eE"))
    fisher.fill(0, 2, 32, 11, straw_hat).blit(symmetric("B.B.... .B....."), 9, 20)
    sheet = Sheet("portraits")
    for label, face in (("hero", hero), ("elder", elder), ("potter", potter), ("fisher", fisher)):
        sheet.add(label, face.outlined())
    return sheet


def sheets() -> list[Sheet]:
    return [hero_side(), hero_top(), villagers(), portraits()]
