"""Scripts that the OCR model has and lacks, in fonts of Debian's fonts-noto-core and -cjk."""

import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from tests.support.pdfs import edited, pdf_bytes, write
from tests.support.reading import PROSE, read

THAI = ["บริษัทมุ่งมั่นลดการใช้น้ำและพลังงานในโรงงานทุกแห่ง", "พนักงานทุกคนได้รับการอบรมเรื่องความปลอดภัย"]
TAMIL = ["எங்கள் நிறுவனம் நீர் பயன்பாட்டை குறைக்கிறது", "நாங்கள் குழந்தைகளின் கல்வியை ஆதரிக்கிறோம்"]
KOREAN = [
    "우리 회사는 모든 공장에서 물 사용을 줄입니다",
    "2023년 모든 임직원이 안전 교육을 받았습니다",
]
CHINESE = ["本公司致力于减少所有工厂的用水和能源消耗", "所有员工都接受了安全培训"]
GREEK = ["Η εταιρεία μείωσε την κατανάλωση νερού και ενέργειας", "ΕΚΘΕΣΗ ΒΙΩΣΙΜΗΣ ΑΝΑΠΤΥΞΗΣ"]
HEBREW = ["החברה מחויבת להפחית את צריכת המים", "כל העובדים עברו הכשרת בטיחות"]
RUSSIAN = ["Компания сократила потребление воды", "Все работники прошли обучение"]
VIETNAMESE = [
    "Công ty cam kết giảm lượng nước sử dụng tại các nhà máy",
    "Toàn bộ nhân viên đã được đào tạo về an toàn lao động",
]


def installed(script):
    found = sorted(Path("/usr/share/fonts").rglob(f"NotoSans{script}-Regular.tt?"))
    return str(found[0]) if found else pytest.skip(f"needs the font Noto Sans {script}")


def scan(script, lines):
    font, image = ImageFont.truetype(installed(script), 28), Image.new("L", (1654, 2339), 255)
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((150, 600 + 50 * row), line, 0, font)
    image.save(stream := io.BytesIO(), "PDF", resolution=200)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("script", "lines"), [("Thai", THAI), ("Tamil", TAMIL), ("CJK", KOREAN), ("Hebrew", HEBREW)]
)
def test_a_scan_in_a_script_that_the_model_lacks_is_unread(script, lines):
    [page] = read(scan(script, lines))
    assert (page.text, page.lacks) == ("", "illegible")


@pytest.mark.parametrize(("script", "lines"), [("Thai", THAI), ("Tamil", TAMIL)])
def test_such_a_script_in_a_font_without_a_map_is_unread(script, lines):
    def lose_maps(page):
        for font in page["/Resources"]["/Font"].values():
            font.get_object().pop("/ToUnicode", None)

    registerFont(TTFont(script, installed(script)))
    [page] = read(edited(pdf_bytes(lambda c: write(c, 3 * lines, font=script)), lose_maps))
    assert (page.text, page.lacks) == ("", "illegible")


def test_a_reports_status_and_columns_show_illegible_and_recognised_pages(study):
    for company, lines in {"Greek": GREEK, "Russian": RUSSIAN, "English": PROSE}.items():
        study.add(company, data=scan("", lines), start=1, end=1)
    study.cli("run", "--terms", "classic", "--workers", "1")
    shown = {
        row["company"]: (row["status"], row["ocr_pages"], row["unread_pages"])
        for row in study.rows("sections.csv")
    }
    assert "1 unread page" in study.companies()["Greek"]["status"]
    assert shown.pop("English") == ("ok", "1", "0")
    assert shown == dict.fromkeys(["Greek", "Russian"], ("1 unread page", "1", "1"))
    causes = {row["company"]: row["unread"] for row in study.rows("page-index.csv")}
    assert causes == {"Greek": "illegible", "Russian": "illegible", "English": ""}


def test_a_scan_in_chinese_is_read():
    [page] = read(scan("CJK", CHINESE))
    assert (page.text.split(), page.lacks) == (CHINESE, "")


@pytest.mark.parametrize(
    "lines", [GREEK, GREEK[1:], VIETNAMESE, [*VIETNAMESE, *PROSE], 2 * RUSSIAN + 5 * PROSE]
)
def test_a_scan_that_loses_letters_is_unread(lines):
    assert read(scan("", lines))[0].lacks == "illegible"


@pytest.mark.parametrize(
    "lines",
    [
        ["Nguyễn Thị Hương and Trần Văn Đức opened the plant in Bình Dương.", *PROSE],
        ["Dust fell to 12 μg, with σ = 0.4 and α = 0.05.", *PROSE],
        ["Društvo je među građanima potvrđeno vođenje", "A gestão da água é uma prioridade"],
    ],
)
def test_names_symbols_and_other_accents_leave_a_scan_read(lines):
    [page] = read(scan("", lines))
    assert (page.method, page.lacks) == ("ocr", "")
