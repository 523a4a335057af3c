// Files however they were saved, and wherever they are kept.

#include "keyway/keyway.hpp"
#include "loading.hpp"
#include "support/files.hpp"

namespace keyway::testing {
namespace {

using namespace std::string_literals;

std::string read_as(const std::string& bytes) { return drawn(load({{"a.txt", bytes}})); }
std::string without_bom(std::string_view text, bool big_endian) {
  return as_utf16(text, big_endian).substr(2);
}

TEST(Decoding, AnyMixtureOfLineEndingsReadsAlike) {
  for (const char* text :
       {"@..\r...\r..>\n\n", "@..\r...\n..>\n", "@..\n...\r..>", "; note\r@..\r\n...\r..>\r\r",
        "@..\r\r\n...\r\r\n..>\r\r\n", "@..\n\r...\n\r..>\n\r", "@..\r \n...\n..>"}) {
    EXPECT_EQ(read_as(text), "@..\n...\n..>\n") << text;
  }
}

TEST(Decoding, Utf16WithoutABomIsNamedAsSuch) {
  for (const bool big_endian : {false, true}) {
    for (const std::string& text :
         {"@.>"s, "─一─\n@.>"s, repeated("열쇠를찾아라", 9) + "\r\n@.>"}) {
      for (const char* name : {"a.txt", "a.tmx", "a.ldtk", "a.sok", "a.csv"}) {
        EXPECT_TRUE(says(failure({{name, without_bom(text, big_endian)}}), "UTF-16 without a BOM"));
      }
    }
  }
}

TEST(Decoding, TomlTakesAnyLetterInAStringAndNamesOneOutside) {
  EXPECT_EQ(
      items_of(text("@k", "[[legend]]\nchar = 'k'\nis = 'item'\nitem = \"\"\"a\\\n  é\"\"\"")),
      "1,0 1 aé");
  for (const char* rules : {"a = 1\"é\"", "a = \"\"\"\\é\"\"\"", "é = 1", "a = 1'あ'"}) {
    EXPECT_TRUE(says(text_failure("@", rules), "cannot stand here"));
  }
}

TEST(Decoding, JsonMayEndAsACStringDoes) {
  const std::string map =
      R"({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": []})";
  EXPECT_EQ(drawn(load({{"a.tmj", map + "\n\0"s}, {"keyway.toml", ""}})), "..\n");
  EXPECT_TRUE(says(failure({{"a.tmj", map + "\0{}"s}, {"keyway.toml", ""}}), "a zero byte"));
}

TEST(Decoding, WhatCannotBeReadNamesItsCause) {
  const auto fault = [](const std::string& bytes) { return failure({{"a.txt", bytes}}); };
  EXPECT_TRUE(
      says(fault(as_utf16("@.\n.", false) + "\x00\xD8>\0"s), "2:2: this is not valid UTF-16"));
  EXPECT_TRUE(says(fault(as_utf16("@.", false) + "\x00\xD8"s), "1:3: this is not valid UTF-16"));
  EXPECT_TRUE(says(fault("\xFF\xFE\0\0@\0\0\0"s), "this is UTF-32 text"));
  for (const char* text : {"@\xED\xA0\x80>", "@\xC0\xAF>", "@\xF4\x90\x80\x80>", "@\xE2\x86"}) {
    EXPECT_TRUE(says(fault(text), "(not UTF-8)"));
  }
}

TEST(FileSource, ReplacesTheDiskAndIsAskedForNormalPaths) {
  std::string asked;
  LoadOptions options;
  options.files.read = [&](const std::filesystem::path& file) -> std::optional<std::string> {
    asked += file.generic_string() + ' ';
    if (file == "pack/one.txt") return "@.$";
    if (file == "pack/keyway.toml") return "collect = 'loot'";
    return std::nullopt;
  };
  EXPECT_EQ(steps(load_levels("./pack/old/../one.txt", options).at(0)), 2);
  EXPECT_EQ(asked, "pack/one.txt pack/one.keyway.toml pack/keyway.toml ");
  ScratchFolder folder;
  EXPECT_THROW(static_cast<void>(load_levels(folder.write("a.txt", "@>"), options)), InputError);
}

TEST(Disk, AFileThatCannotBeReadNamesItsCause) {
  ScratchFolder folder;
  const auto fault = [](const std::filesystem::path& file) -> std::string {
    try {
      return load_levels(file).at(0).file;
    } catch (const InputError& error) {
      return error.cause();
    }
  };
  EXPECT_EQ(fault(folder.path()), "this is a folder, not a file");
  EXPECT_EQ(fault(folder.path() / "a.txt"), "cannot read the file: No such file or directory");
  std::filesystem::resize_file(folder.write("huge.txt", ""), (std::uintmax_t{512} << 20) + 1);
  EXPECT_EQ(fault(folder.path() / "huge.txt"), "the file is past the limit of 512 MiB");
}

}  // namespace
}  // namespace keyway::testing
