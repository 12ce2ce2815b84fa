"""Words for the same thing in the languages that pupils name their sprites and variables in."""

import re
import unicodedata

_WORDS = {
    "ball": """
        ball bal boll bold pallo bola bolinha pelota balle ballon palla pallina pilka mic
        lopta zoga zogica minge labda top bong мяч шар топка μπαλα 球 ボール 공 كرة כדור puck
    """,
    "paddle": """
        paddle padle bat racket racquet raquete raqueta raquette racchetta schlager paleta
        pala barra barre bar batje paletka platform plataforma board raket vot ракетка
        платформа 板 拍 パドル ラケット 패들 player spieler jugador jogador joueur giocatore speler
        gracz igralec hrac игрок гравець
    """,
    "score": """
        score point pts punkt punto puntuacion puntaje ponto pontuacao placar marcador
        punti punteggio punten poang poeng pisteet pont puan skor body bodovi tocke wynik
        scor diem nilai goal gol hit hits treffer счет очки бали баллы рахунок точки σκορ
        ποντοι 分 得点 点数 スコア 점수 نقاط ניקוד
    """,
    "lives": """
        life lives live leben vida vie vies vite vita leven liv zycia zivot can mang nyawa
        health heart fault miss missed fehler жизн життя ζωες 命 ライフ 목숨 생명
    """,
    "time": """
        time timer clock countdown second zeit uhr tiempo tempo temps chrono tijd tid aika
        czas cas ido sure zaman gian waktu время час таймер χρονος 时间 時間 タイム 시간
    """,
    "speed": """
        speed velocity vel geschwindigkeit velocidad velocidade vitesse velocita snelheid
        predkosc hiz скорость швидкість 速度 속도
    """,
    "level": """
        level nivel niveau livello poziom stufe уровень рівень 关卡 レベル
    """,
    "record": """
        high highscore best record rekord recorde рекорд 最高
    """,
}
OF_SPRITES = frozenset({"ball", "paddle"})
# Shorter words are taken only whole: "bar" is no part of "barn".
_SHORTEST_STEM = 4


def bare(name: str) -> str:
    """In lower case, without accents, and with single spaces for all but letters."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold().replace("đ", "d").replace("ł", "l")
    letters = "".join(each for each in unicodedata.normalize("NFD", spaced) if not unicodedata.combining(each))
    return " ".join(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", re.sub("['’]", "", letters))))


_BARE_WORDS = {meaning: [bare(word) for word in words.split()] for meaning, words in _WORDS.items()}


def meanings(name: str) -> set[str]:
    text = bare(name)

    def has(word: str) -> bool:
        is_unspaced_script = unicodedata.east_asian_width(word[0]) == "W"
        return word in (text if len(word) >= _SHORTEST_STEM or is_unspaced_script else text.split())

    return {meaning for meaning, words in _BARE_WORDS.items() if any(map(has, words))}
