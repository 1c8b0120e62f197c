from django.urls import path

from atlas.views import editor, importing, library, sketch

urlpatterns = [
    path("", library.library, name="maps"),
    path("generate/", library.generate, name="generate_map"),
    path("imports/<int:upload>/", importing.map_import, name="map_import"),
    path("<int:number>/", editor.editor, name="map"),
    path("<int:number>/sketch/", sketch.sketch, name="sketch"),
    path("<int:number>/picture.webp", sketch.map_picture, name="map_picture"),
    path("<int:number>/rename/", library.rename, name="rename_map"),
    path("<int:number>/duplicate/", library.duplicate, name="duplicate_map"),
    path("<int:number>/delete/", library.delete, name="delete_map"),
    path("<int:number>/download/", library.download, name="download_map"),
    path("<int:number>/thumbnail.svg", library.thumbnail, name="map_thumbnail"),
]
