<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="tiles.png" width="64" height="16"/>
 <tile id="1" type="Wall"/>
 <tile id="2" type="CrackedWall"/>
 <tile id="3" type="Arrow"/>
</tileset>
