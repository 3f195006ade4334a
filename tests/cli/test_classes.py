import pytest
from harness import blamed, findings

# Each has the groups (add, total) and (send, retry), and a constructor that touches both.
SPLIT = {
    "a.py": """
class Shop:
    def __init__(self): self.items = self.smtp = 0
    def add(self, x): self.items.append(x)
    def total(self): return sum(self.items)
    def send(self): self.smtp.send()
    def retry(self): self.send()
    @staticmethod
    def alone(): pass
""",
    "a.ts": """
class Shop implements I {
  constructor() { this.items = this.smtp = 0 }
  add(x) { x.forEach((y) => this.items.push(y)) }
  total() { return this.items.length }
  send() { this.smtp.send() }
  retry = () => this.send()
}""",
    "A.java": """
class Shop {
  List items; Smtp smtp;
  Shop() { items = smtp = null; }
  void add(X x) { items.add(x); }
  int total() { return this.items.size(); }
  void send() { smtp.send(); }
  void retry() { send(); }
}""",
    "a.cs": """
class Shop : IShop {
  List items; Smtp smtp;
  public void add(X x) { items.Add(x); }
  public int total() => items.Count;
  public void send() { smtp.Send(); }
  public void retry() { send(); }
}""",
    "a.kt": """
class Shop(val items: List, val smtp: Smtp) {
  fun add(x: X) { items.add(x) }
  fun total() = items.size
  fun send() { smtp.send() }
  fun retry() { send() }
}""",
    "a.cpp": """
class Shop {
  List items; Smtp *smtp;
  void add(X x) { items.add(x); }
  int total() { return this->items.size(); }
  void send() { smtp->send(); }
  void retry() { send(); }
};""",
    "a.go": """package p
type Shop struct { items []int; smtp Smtp }
func (s *Shop) Add(x int) { s.items = append(s.items, x) }
func (shop Shop) Total() int { return len(shop.items) }
func (s *Shop) Send() { s.smtp.Send() }
func (s *Shop) Retry() { s.Send() }
""",
    "a.rs": """
struct Shop { items: Vec<u8>, smtp: Smtp }
impl Shop {
  pub fn add(&mut self, x: u8) { self.items.push(x) }
  pub fn total(&self) -> usize { self.items.len() }
}
impl Shop {
  pub fn send(&self) { self.smtp.send() }
  pub fn retry(&self) { self.send() }
}""",
    "a.rb": """
class Shop
  def initialize; @items = @smtp = 0; end
  def add(x); @items << x; end
  def total; @items.sum; end
  def send; @smtp.deliver; end
  def retry; send; end
end""",
    "a.php": """<?php
class Shop {
  function add($x) { $this->items[] = $x; }
  function total() { return count($this->items); }
  function send() { $this->smtp->send(); }
  function retry() { $this->send(); }
}""",
}
SHOP = SPLIT["a.py"]


@pytest.mark.parametrize("name", SPLIT)
def test_cohesion_names_the_groups(project, name):
    project.write(name, SPLIT[name])
    (finding,) = findings(project.analyze(), "class-cohesion")
    assert finding["value"] == 2 and finding["message"].lower().endswith(": add, total; send, retry")


@pytest.mark.parametrize(
    "files, groups",
    [
        ({"a.py": SHOP + "    def bill(self): self.send(self.total())\n"}, 1),
        ({"a.py": SHOP + "    def save(self): store(self)\n"}, 1),
        ({"a.py": SHOP.replace("send", "get_smtp").replace("retry", "set_smtp")}, 1),
        ({"a.py": SHOP.replace("send", "_get_smtp").replace("retry", "_set_smtp")}, 1),
        ({"a.py": SHOP.replace("Shop", "Shop(Base)")}, None),
        ({"a.cpp": SPLIT["a.cpp"].replace("};", "void bill(); };")}, None),
        ({"a.go": SPLIT["a.go"], "b.go": "package p\nfunc (s Shop) Bill() {}\n"}, None),
    ],
    ids=["linked", "passed on whole", "accessors", "private", "inherits", "declared only", "in another file"],
)
def test_what_is_no_split_or_cannot_be_told(project, files, groups):
    project.write_all(files)
    report = project.analyze()
    assert report["files"][0]["classes"][0]["lcom4"] == groups and findings(report, "class-cohesion") == []


def hub(count):
    names = ", ".join(f"Part{n}" for n in range(count))
    return f"from library import {names}\nclass Hub:\n    def make(self): return {names}\n"


def test_coupling_counts_each_project_or_imported_class_once(project):
    project.write("models.py", "class Own: pass\nclass Reached: pass\n")
    project.write(
        "a.py",
        """
import models
from typing import List
from library import Base, LIMIT
from models import Own
class Hub(Base):
    def f(self, x: List[Own]) -> "Hub":
        raise ValueError(Own, Hub, LIMIT, models.Reached, x.Member)
""",
    )
    assert project.analyze()["files"][0]["classes"][0]["cbo"] == 3


def test_coupling_in_a_change(repo):
    repo.enable("class-coupling").write("a.py", hub(20))
    assert repo.analyze()["findings"] == []
    repo.write("a.py", hub(21))
    repo.commit()
    repo.git("mv", "a.py", "b.py")
    repo.write("b.py", hub(21).replace("Hub", "Centre"))
    assert [item["state"] for item in repo.staged()["findings"]] == ["old"]
    repo.write("b.py", hub(22))
    assert blamed(repo.staged()) == [("class-coupling", "b.py", "worse")]


def test_class_coupling_names_the_classes_that_it_counts(project):
    project.configure(rules={"class-coupling": {"max": 1}})
    project.write("a.py", "from parts import Cart, Tax\nclass A:\n    def run(self): return Cart(), Tax()\n")
    assert project.analyze()["findings"][0]["message"].endswith(": Cart, Tax")
