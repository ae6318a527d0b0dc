"""Which of two class names means yes."""

import re

from lrviz.core.numerals import plain
from lrviz.files.meaning.cells import as_name, class_key, class_order

_YES = re.compile(
    r"[+√✓✔]|yes|true|pos(itive)?s?|plus|pass(ed)?|success(ful)?|succeeded|admit(ted)?|accept(ed)?|approved?|present"
    r"|win|won|on|with|has|right|correct|ja|oui|s[ií]|[是正阳陽有真对對已会能胜赢]|通过|及格|合格|成功|录取|接受|同意|积极"
)
_NO = re.compile(
    r"[-−–—×✗✘x]|no|none|false|neg(ative)?s?|minus|fail(ed|ure)?|reject(ed)?|den(y|ied)|declined?|refused?|absent"
    r"|los[est]|off|without|wrong|nein|non|[否负負反阴陰无無假错錯未不非没败输]|没有|不会|失败|挂科|淘汰|落榜|拒绝|反对|消极"
)
_NEGATING_PREFIX = re.compile(r"no[nt]?|un|i[nmlr]|dis|[不非未无無没]|没有")
_NEGATING_WORD = re.compile(r"no[nt]?|never|without|\w+n['’]t")
_WORD = re.compile(r"[a-zà-ÿ'’]+|\d+|[^\s_.()-]|^-|-(?!\w)")  # a hyphen between words is no minus sign
_NUMBERED = re.compile(r"[01] \(.*\)")  # as exported points pin their classes


def negative_then_positive(first: str, second: str) -> tuple[str, str]:
    """The name that says yes is positive. If neither does, it is the later in sorted order."""
    earlier, later = sorted((first, second), key=lambda name: class_order(class_key(name)))
    if _NUMBERED.fullmatch(earlier) or not _denies(_words(later), _words(earlier)):
        return earlier, later
    return later, earlier


def _words(name: str) -> list[str]:
    """Each Chinese character and each sign counts as a word."""
    return _WORD.findall(plain(as_name(name)).strip("'\"").casefold())


def _denies(no: list[str], yes: list[str]) -> bool:
    whole_no, whole_yes = "".join(no), "".join(yes)
    if whole_yes and whole_no.endswith(whole_yes) and _NEGATING_PREFIX.fullmatch(whole_no.removesuffix(whole_yes)):
        return True  # unpaid and paid
    if len(no) > 1 and any(map(_NEGATING_WORD.fullmatch, no)) and not any(map(_NEGATING_WORD.fullmatch, yes)):
        return True  # did not buy and bought
    only_no = "".join(word for word in no if word not in yes)
    only_yes = "".join(word for word in yes if word not in no)
    if not only_yes and _NEGATING_PREFIX.fullmatch(only_no):
        return True  # 考试不及格 and 考试及格
    pairs = (whole_no, whole_yes), (only_no, only_yes)  # the second for tested_negative and tested_positive
    return any(_NO.fullmatch(denial) and _YES.fullmatch(assent) for denial, assent in pairs)
