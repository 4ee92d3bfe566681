<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.uttt_qt.app</id>
  <name>Ultimate Tic-Tac-Toe</name>
  <summary>Nine games of tic-tac-toe that make a tenth</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      The cell you pick is the board your opponent plays in next. Play a friend on one machine or
      online, or an offline computer opponent at fifteen levels, with a hint that explains
      itself and a coach that reviews your games.
    </p>
  </description>
  <launchable type="desktop-id">uttt-qt.desktop</launchable>
  <provides>
    <binary>uttt</binary>
    <mediatype>application/x-utn</mediatype>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="drugs-alcohol">mild</content_attribute>
    <content_attribute id="social-chat">mild</content_attribute>
  </content_rating>
  <releases>
    <release version="{version}" date="{date}"/>
  </releases>
</component>
