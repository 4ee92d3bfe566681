<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-utn">
    <comment>Ultimate Tic-Tac-Toe game</comment>
    <sub-class-of type="text/plain"/>
    <icon name="uttt-qt"/>
    <glob pattern="*.utn"/>
  </mime-type>
</mime-info>
