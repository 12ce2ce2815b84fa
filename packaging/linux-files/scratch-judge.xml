<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-scratch-judge-class">
    <comment>Scratch Judge class</comment>
    <comment xml:lang="es">Clase de Scratch Judge</comment>
    <comment xml:lang="vi">Lớp Scratch Judge</comment>
    <comment xml:lang="zh_CN">Scratch Judge 班级</comment>
    <icon name="scratch-judge"/>
    <glob pattern="*.scjclass"/>
  </mime-type>
</mime-info>
