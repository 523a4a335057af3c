#include "contest/programs/program.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <regex>
#include <sstream>

#include "base/concat.hpp"

namespace keyway::stress {

const std::string_view cpp_prelude = "#include <bits/stdc++.h>\nusing namespace std;\n";

const std::string_view cpp_caller = R"(
namespace keyway_caller {
template <class T> void take(T& value) { cin >> value; }
void take(string& text) { cin >> quoted(text); }
void take(char& letter) { string text; take(text); letter = text[0]; }
template <class T> void take(vector<T>& list) {
  char mark;
  cin >> mark;
  if (cin.peek() == ']') cin >> mark;
  while (cin && mark != ']') { list.emplace_back(); take(list.back()); cin >> mark; }
}
template <class T> void show(const T& value) { cout << boolalpha << value; }
void show(const string& text) { cout << quoted(text); }
void show(char letter) { show(string(1, letter)); }
template <class T> void show(const vector<T>& list) {
  cout << '[';
  for (size_t i = 0; i < list.size(); ++i) { cout << (i ? "," : ""); show(T(list[i])); }
  cout << ']';
}
template <class... A> void call(void (Solution::*method)(A...), decay_t<A>... values) {
  int in_order[] = {(take(values), 0)...};
  (new Solution()->*method)(values...);
  show(get<0>(tie(values...)));
}
template <class R, class... A> void call(R (Solution::*method)(A...), decay_t<A>... values) {
  int in_order[] = {(take(values), 0)...};
  show((new Solution()->*method)(values...));
}
template <class R, class... A> void run(R (Solution::*method)(A...)) { call(method, decay_t<A>()...); }
template <class R, class... A> void run(R (Solution::*method)(A...) const) { run((R (Solution::*)(A...))method); }
template <class R, class... A> void run(R (*method)(A...)) {
  [&](decay_t<A>... values) { int in_order[] = {(take(values), 0)...}; show(method(values...)); }(decay_t<A>()...);
}
}
int main() {
  keyway_caller::run(&Solution::KEYWAY_METHOD);
  cout << '\n';
}
)";

const std::string_view python_caller = R"(
import importlib.util, runpy
for module in """string re datetime collections heapq bisect copy math random statistics itertools
    functools operator io sys json builtins typing sortedcontainers""".split():
    if importlib.util.find_spec(module):
        exec(f"from {module} import *")
import bisect, collections, copy, functools, heapq, itertools, json, math, operator, random, re, string, sys
sys.setrecursionlimit(500000)
solution = runpy.run_path(sys.argv[1], globals())["Solution"]()
values = [json.loads(line) for line in sys.stdin]
result = getattr(solution, sys.argv[2])(*values)
print(json.dumps(values[0] if result is None else result, separators=(",", ":")))
)";

const std::string_view javascript_caller = R"(
const fs = require("fs");
class Deque extends Array {
  constructor(values = []) { super(); for (const value of values) this.push(value); }
  static get [Symbol.species]() { return Array; }
  static fromArray(values) { return new this(values); }
  pushBack(value) { this.push(value); return this; }
  pushFront(value) { this.unshift(value); return this; }
  front() { return this[0] ?? null; }
  back() { return this.at(-1) ?? null; }
  size() { return this.length; }
  isEmpty() { return this.length === 0; }
  toArray() { return [...this]; }
}
Object.assign(Deque.prototype, {popFront: [].shift, popBack: [].pop});
class Queue extends Deque { pop() { return this.shift() ?? null; } }
Object.assign(Queue.prototype, {enqueue: Deque.prototype.pushBack, dequeue: Queue.prototype.pop});
// Older versions of the site take options, and wrap each value with its priority.
class PriorityQueue {
  constructor(compare, values = []) { this.all = []; this.order = compare.compare ?? compare; values.forEach((value) => this.push(value)); }
  push(value) {
    let at = this.all.length;
    for (; at > 0 && this.order(value, this.all[(at - 1) >> 1]) < 0; at = (at - 1) >> 1) this.all[at] = this.all[(at - 1) >> 1];
    this.all[at] = value;
    return this;
  }
  pop() {
    const all = this.all, first = this.front(), last = all.pop();
    let at = 0;
    for (let next = 1; next < all.length; at = next, next = 2 * at + 1) {
      if (next + 1 < all.length && this.order(all[next + 1], all[next]) < 0) next++;
      if (this.order(all[next], last) >= 0) break;
      all[at] = all[next];
    }
    if (all.length > 0) all[at] = last;
    return first;
  }
  enqueue(element, priority = this.priority?.(element)) { return this.push(priority === undefined ? element : {element, priority}); }
  dequeue() { return this.pop(); }
  front() { return this.all[0] ?? null; }
  size() { return this.all.length; }
  isEmpty() { return this.all.length === 0; }
  toArray() { return [...this.all].sort(this.order); }
}
const byKey = (sign) => class extends PriorityQueue {
  constructor(key = {}) {
    const of = typeof key === "function" ? key : (value) => value.priority ?? value;
    super(key.compare ?? ((a, b) => sign * (of(a) < of(b) ? -1 : of(a) > of(b))));
    this.priority = key.priority;
  }
};
Object.assign(globalThis, {Deque, Queue, PriorityQueue, MinPriorityQueue: byKey(1), MaxPriorityQueue: byKey(-1), require});
try { globalThis._ = require("lodash"); } catch {}
const [file, name] = process.argv.slice(2);
const method = require("vm").runInThisContext(fs.readFileSync(file, "utf8") + "\n;" + name, file);
const values = fs.readFileSync(0, "utf8").trim().split("\n").map((line) => JSON.parse(line));
console.log(JSON.stringify(method(...values) ?? values[0]));
)";

// It shares the source's first line, so that line numbers stay right.
const std::string_view java_prelude =
    "import java.math.*; import java.util.*; import java.util.concurrent.*; import "
    "java.util.concurrent.atomic.*; import java.util.function.*; import java.util.stream.*; ";

const std::string_view java_pair = R"(
class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> { Pair(K key, V value) { super(key, value); } }
)";

const std::string_view java_launcher = R"java(
import java.io.File;
import java.lang.reflect.*;
import java.util.*;

public class KeywayLauncher {
  static Method chosen;
  static Scanner input;

  static void search(File folder, String prefix, String wanted) throws Exception {
    File[] files = folder.listFiles();
    Arrays.sort(files);
    for (File file : files) {
      String name = prefix.concat(file.getName());
      if (file.isDirectory()) search(file, name.concat("."), wanted);
      if (!file.isFile() || name.equals("KeywayLauncher.class")) continue;
      Class<?> type = Class.forName(name.substring(0, name.length() - ".class".length()), false,
                                    KeywayLauncher.class.getClassLoader());
      boolean usual = type.getSimpleName().equals(wanted.equals("main") ? "Main" : "Solution");
      for (Method method : type.getDeclaredMethods()) {
        boolean better = chosen == null || (usual && Modifier.isPublic(method.getModifiers()));
        if (method.getName().equals(wanted) && better) chosen = method;
      }
    }
  }

  static String token() { return input.findWithinHorizon("\"[^\"]*\"|[\\[\\]]|[-\\w.]+", 0); }

  static Object take(Type type, String token) {
    if (token.equals("[")) {
      Class<?> cell = type instanceof Class ? ((Class<?>) type).getComponentType() : null;
      Type inner = cell != null ? cell : ((ParameterizedType) type).getActualTypeArguments()[0];
      List<Object> list = new ArrayList<>();
      for (String next = token(); !next.equals("]"); next = token()) list.add(take(inner, next));
      if (cell == null) return list;
      Object array = Array.newInstance(cell, list.size());
      for (int i = 0; i < list.size(); ++i) Array.set(array, i, list.get(i));
      return array;
    }
    if (type == String.class) return token.substring(1, token.length() - 1);
    if (token.startsWith("\"")) return token.charAt(1);
    if (type == long.class || type == Long.class) return Long.valueOf(token);
    return Integer.valueOf(token);
  }

  static String show(Object value) {
    if (value instanceof List) value = ((List<?>) value).toArray();
    if (value instanceof String || value instanceof Character) return "\"" + value + "\"";
    if (!value.getClass().isArray()) return value.toString();
    StringJoiner list = new StringJoiner(",", "[", "]");
    for (int i = 0; i < Array.getLength(value); ++i) list.add(show(Array.get(value, i)));
    return list.toString();
  }

  public static void main(String[] words) throws Throwable {
    search(new File(words[0]), "", words.length > 1 ? words[1] : "main");
    if (chosen == null) {
      System.err.println("Main method not found in any class");
      System.exit(1);
    }
    chosen.setAccessible(true);
    Object self = null;
    if (!Modifier.isStatic(chosen.getModifiers())) {
      Constructor<?> make = chosen.getDeclaringClass().getDeclaredConstructor();
      make.setAccessible(true);
      self = make.newInstance();
    }
    Type[] types = chosen.getGenericParameterTypes();
    Object[] values = new Object[types.length];
    if (words.length > 1) input = new Scanner(System.in);
    for (int i = 0; i < types.length; ++i) {
      values[i] = input == null ? new String[0] : take(types[i], token());
    }
    try {
      Object result = chosen.invoke(self, values);
      if (input != null) System.out.println(show(result == null ? values[0] : result));
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
  }
}
)java";

std::string all_standard_headers() {
  std::istringstream names(
      "algorithm any array bit bitset cassert cctype cfloat charconv chrono cinttypes climits "
      "cmath complex cstdint cstdio "
      "cstdlib cstring ctime deque forward_list fstream functional iomanip iostream iterator "
      "limits list map memory "
      "numbers numeric optional queue random ranges regex set span sstream stack string "
      "string_view tuple "
      "unordered_map unordered_set utility valarray variant vector");
  std::string text = "#pragma once\n";
  for (std::string name; names >> name;)
    text += detail::concat("#if __has_include(<", name, ">)\n#include <", name, ">\n#endif\n");
  return text + "#define __gcd(a, b) std::gcd(a, b)\n#define __lg(n) (63 - __builtin_clzll(n))\n";
}

std::string rust_caller(std::string_view source, std::string_view method) {
  constexpr std::string_view support = R"(
mod keyway_caller {
    pub trait Take { fn take(text: &mut &str) -> Self; }
    fn word<'a>(text: &mut &'a str) -> &'a str {
        let (word, rest) = text.split_at(text.find([',', ']', '\n']).unwrap());
        *text = rest.trim_start_matches([',', '\n']);
        word.trim_matches('"')
    }
    macro_rules! parsed { ($($t:ty)*) => { $(
        impl Take for $t { fn take(text: &mut &str) -> Self { word(text).parse().unwrap() } }
    )* } }
    parsed!(i32 i64 char String);
    impl<T: Take> Take for Vec<T> {
        fn take(text: &mut &str) -> Self {
            let mut list = Vec::new();
            *text = &text[1..];
            while !text.starts_with(']') { list.push(T::take(text)); }
            *text = text[1..].trim_start_matches([',', '\n']);
            list
        }
    }
}
fn main() {
    let mut input = String::new();
    std::io::Read::read_to_string(&mut std::io::stdin(), &mut input).unwrap();
    let mut text = input.as_str();
)";
  const std::size_t signature = std::min(source.find(detail::concat("fn ", method)), source.size());
  std::string arguments;
  for (const char mark : source.substr(signature, source.find(')', signature) - signature)) {
    if (mark == ':') arguments += "keyway_caller::Take::take(&mut text),";
  }
  const bool declared = source.find("struct Solution") != std::string_view::npos;
  return detail::concat(
      source, declared ? "" : "\nstruct Solution;", support, "let result = Solution::", method, '(',
      arguments, ");\n",
      R"(println!("{}", format!("{:?}", result).replace(", ", ",").replace('\'', "\"")); })");
}

std::string entry_method(const std::string& source, const char* definition) {
  const auto matches = [&](const std::regex& pattern) {
    return std::sregex_iterator(source.begin(), source.end(), pattern);
  };
  const std::regex pattern(definition);
  const std::regex keyword("if|for|while|switch|catch|Solution");
  std::string best;
  std::ptrdiff_t fewest = 0;
  for (auto match = matches(pattern); match != std::sregex_iterator(); ++match) {
    const std::string name = (*match)[1];
    const std::regex word("\\b" + name + "\\b");
    const std::ptrdiff_t uses = std::distance(matches(word), std::sregex_iterator());
    if (std::regex_match(name, keyword) || (!best.empty() && uses > fewest)) continue;
    best = name;
    fewest = uses;
  }
  return best;
}

std::string spelled_as_in(std::string_view source, std::string_view method) {
  std::string snake;
  for (const char letter : method) {
    if (std::isupper(letter) != 0) snake += '_';
    snake += static_cast<char>(std::tolower(letter));
  }
  return source.find("fn " + snake) == std::string_view::npos ? std::string(method) : snake;
}

std::string one_value_a_line(std::string_view input) {
  std::string lines;
  int depth = 0;
  bool quoted = false;
  bool in_name = false;
  for (const char mark : input) {
    const auto byte = static_cast<unsigned char>(mark);
    const bool outside = depth == 0 && !quoted;
    in_name = outside && (std::isalpha(byte) != 0 || (in_name && std::isdigit(byte) != 0));
    const bool of_value =
        outside ? !in_name && (std::isdigit(byte) != 0 || mark == '-' || mark == '[' || mark == '"')
                : quoted || std::isspace(byte) == 0;
    if (of_value) lines += mark;
    if (!of_value && outside && !lines.empty() && lines.back() != '\n') lines += '\n';
    if (mark == '"') quoted = !quoted;
    if (!quoted) depth += (mark == '[' ? 1 : 0) - (mark == ']' ? 1 : 0);
  }
  return lines.ends_with('\n') ? lines : lines + '\n';
}

}  // namespace keyway::stress
