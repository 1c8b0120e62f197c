import io

from PIL import Image


def snapshot(colour="green", size=(80, 60)):
    """A JPEG that names its camera."""
    file, details = io.BytesIO(), Image.Exif()
    details[0x010F] = "Telltale"
    Image.new("RGB", size, colour).save(file, "JPEG", exif=details)
    return file.getvalue()
