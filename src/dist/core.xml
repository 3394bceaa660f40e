<?xml version="1.0" encoding="UTF-8"?>
<!-- What every archive holds. -->
<component xmlns="http://maven.apache.org/ASSEMBLY-COMPONENT/2.2.0">
  <fileSets>
    <fileSet>
      <directory>src/dist/bin</directory>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/completion</directory>
      <outputDirectory>completion</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>LICENSE</include>
        <include>dialects/**</include>
        <include>docs/**</include>
        <include>examples/**</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <!-- First on the class path, so that compiling opens no other jar. -->
    <dependencySet>
      <outputDirectory>lib/core</outputDirectory>
      <includes>
        <include>dev.tenon:tenon:jar</include>
        <include>info.picocli:picocli</include>
        <include>org.snakeyaml:snakeyaml-engine</include>
        <include>org.apache.commons:commons-lang3</include>
        <include>org.apache.commons:commons-text</include>
        <include>org.jspecify:jspecify</include>
      </includes>
    </dependencySet>
  </dependencySets>
</component>
