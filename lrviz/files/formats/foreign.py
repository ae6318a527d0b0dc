"""Formats that are recognised only to say how to convert them."""

import bz2
import gzip
import io
import lzma
import re

from lrviz.core.basics import InputError
from lrviz.i18n import N_, _

_UNPACK = N_("{name} is a compressed archive; unpack it and open the table inside.")
_R_DATA = rb"RD[ABX][23]\n|[XB]\n\0\0\0[\2\3]"
_BY_SIGNATURE = {
    _R_DATA: N_("{name} is an R data file; save the table as CSV in R with write.csv()."),
    rb"MATLAB 7\.3.*\0|.{512}\x89HDF": N_(
        "{name} is in MATLAB's 7.3 format (HDF5); save it again with the option -v7."
    ),
    rb"\x89HDF": N_("{name} is an HDF5 file; save the table as CSV, or in MATLAB or Octave with the option -v7."),
    rb"PAR1[\0\x15]": N_("{name} is a Parquet file; save it as CSV with pandas.read_parquet(…).to_csv(…)."),
    rb"(ARROW1|FEA1)\0": N_("{name} is a Feather file; save it as CSV with pandas.read_feather(…).to_csv(…)."),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": N_("{name} is a SAS file; save it as CSV with PROC EXPORT."),
    rb"\x80[\2-\5]": N_("{name} is a Python pickle, which lrviz never loads; save the table as CSV with to_csv()."),
    rb"SQLite format 3\0": N_("{name} is an SQLite database; export the table as CSV."),
    rb"%PDF-\d": N_("{name} is a PDF document; copy the table and paste it."),
    rb"7z\xbc\xaf|Rar!\x1a": _UNPACK,
}
_BY_MEMBER = {
    r"workspace\.json": N_("{name} is a workspace, not a table; export its points first."),
    r"(analyses|xdata)\.json|internal\.sqlite": N_("{name} is a JASP or jamovi file; export its data there as CSV."),
    r"word/document\.xml": N_("{name} is a Word document; copy the table and paste it."),
    r"Index/Document\.iwa": N_("{name} is a Numbers document; export it there as CSV."),
}


def refuse_known_format(raw: bytes, name: str) -> None:
    for signature, library in ((rb"\x1f\x8b", gzip), (rb"BZh\d1AY", bz2), (rb"\xfd7zXZ", lzma)):
        if re.match(signature, raw):  # R compresses its files
            is_r_data = re.match(_R_DATA, library.open(io.BytesIO(raw)).read(8))
            raise InputError(_(_BY_SIGNATURE[_R_DATA] if is_r_data else _UNPACK).format(name=name))
    for signature, sentence in _BY_SIGNATURE.items():
        if re.match(signature, raw[:1024], re.DOTALL):
            raise InputError(_(sentence).format(name=name))


def refuse_unless_workbook(members: list[str], name: str) -> None:
    for pattern, sentence in _BY_MEMBER.items():
        if any(re.fullmatch(pattern, member) for member in members):
            raise InputError(_(sentence).format(name=name))
    if not {"[Content_Types].xml", "content.xml"} & set(members):
        raise InputError(_(_UNPACK).format(name=name))
