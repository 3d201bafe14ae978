//! The food web as a graph. Its nodes lie on an ellipse, so no edge passes through one.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2,
};

use crate::scenario::{Kind, Scenario};
use crate::viewer::state::set_accessible_label;
use crate::viewer::ui::theme;

/// The graph's height for each species, and the bounds of the total.
const HEIGHT_PER_SPECIES: f32 = 23.0;
const MIN_HEIGHT: f32 = 250.0;
const MAX_HEIGHT: f32 = 350.0;
const NODE_RADIUS: f32 = 8.0;
const MAX_EDGE_COUNT: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GraphElement {
    Species(usize),
    Relationship(usize),
}

pub enum GraphEvent {
    Select(GraphElement),
    /// A drag from one species to another.
    Connect {
        actor_index: usize,
        target_index: usize,
    },
}

pub fn relationship_label(kind: Kind) -> &'static str {
    match kind {
        Kind::Predation => "eats",
        Kind::Parasitism => "drains",
        Kind::Commensalism => "uses",
        Kind::Mutualism => "helps",
    }
}

pub fn draw_graph(ui: &mut Ui, scenario: &Scenario, selected: GraphElement) -> Option<GraphEvent> {
    let height = (HEIGHT_PER_SPECIES * scenario.species.len() as f32).clamp(MIN_HEIGHT, MAX_HEIGHT);
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), height), Sense::hover());
    painter.rect_filled(response.rect, 6.0, ui.visuals().extreme_bg_color);
    let graph = Graph { painter, rect: response.rect, scenario, selected };
    let labels = graph.draw_edges();
    let edge_event = graph.draw_edge_labels(ui, &labels);
    graph.draw_nodes(ui).or(edge_event)
}

struct Graph<'a> {
    painter: Painter,
    rect: Rect,
    scenario: &'a Scenario,
    selected: GraphElement,
}

struct EdgeLabel {
    element: GraphElement,
    kind: Kind,
    position: Pos2,
}

impl Graph<'_> {
    fn node_count(&self) -> usize {
        self.scenario.species.len()
    }

    fn node_direction(&self, index: usize) -> Vec2 {
        Vec2::angled(TAU * (index as f32 / self.node_count() as f32 - 0.25))
    }

    fn node_position(&self, index: usize) -> Pos2 {
        self.rect.center()
            + self.node_direction(index) * (self.rect.size() / 2.0 - vec2(48.0, 30.0))
    }

    fn element_colour(&self, element: GraphElement) -> Color32 {
        if element == self.selected { theme::TEXT } else { theme::TEXT_MUTED }
    }

    fn draw_arrow(&self, start: Pos2, end: Pos2, stroke: Stroke) {
        let backward = (start - end).normalized();
        self.painter.line_segment([start, end], stroke);
        for side in [-4.0, 4.0] {
            self.painter
                .line_segment([end, end + 9.0 * backward + side * backward.rot90()], stroke);
        }
    }

    fn draw_edges(&self) -> Vec<EdgeLabel> {
        let (species, mut labels) = (&self.scenario.species, Vec::<EdgeLabel>::new());
        for (index, relationship) in
            self.scenario.relationships.iter().enumerate().take(MAX_EDGE_COUNT)
        {
            let Some(actor) = species.get_index_of(&relationship.actor) else { continue };
            let Some(target) = species.get_index_of(&relationship.target) else { continue };
            let element = GraphElement::Relationship(index);
            let width = if element == self.selected { 2.2 } else { 1.2 };
            let stroke = Stroke::new(width, self.element_colour(element));
            // A self-loop is a short arrow from the inside of the ellipse.
            let inset = if actor == target { 60.0 } else { 0.0 };
            let start = self.node_position(actor) - self.node_direction(actor) * inset;
            let end = self.node_position(target);
            let direction = (end - start).normalized();
            let (margin, offset) = (direction * (NODE_RADIUS + 3.0), direction.rot90() * 2.0);
            let (tail, head) = (start + margin + offset, end - margin + offset);
            self.draw_arrow(tail, head, stroke);
            if relationship.kind == Kind::Mutualism {
                self.draw_arrow(head, tail, stroke);
            }
            // The candidates avoid the midpoint, where edges cross.
            let candidates = [0.42, 0.6, 0.27, 0.73].map(|fraction| start.lerp(end, fraction));
            let is_unoccupied = |candidate: &Pos2| {
                (0..self.node_count()).all(|node| {
                    [actor, target].contains(&node)
                        || self.node_position(node).distance(*candidate) > 36.0
                }) && labels.iter().all(|label| {
                    let distance = (*candidate - label.position).abs();
                    distance.x > 40.0 || distance.y > 16.0
                })
            };
            let position = candidates.into_iter().find(is_unoccupied).unwrap_or(candidates[0]);
            labels.push(EdgeLabel { element, kind: relationship.kind, position });
        }
        labels
    }

    fn draw_edge_labels(&self, ui: &Ui, labels: &[EdgeLabel]) -> Option<GraphEvent> {
        let mut event = None;
        for (index, label) in labels.iter().enumerate() {
            let text = relationship_label(label.kind).to_owned();
            let galley = self.painter.layout_no_wrap(text, FontId::proportional(11.5), theme::TEXT);
            let rect = Align2::CENTER_CENTER.anchor_size(label.position, galley.size());
            let response =
                ui.interact(rect.expand(3.0), ui.id().with(("edge", index)), Sense::CLICK);
            let fill = if label.element == self.selected {
                ui.visuals().selection.bg_fill
            } else {
                ui.style().interact(&response).bg_fill
            };
            self.painter.rect_filled(rect.expand2(vec2(4.0, 0.5)), 4.0, fill);
            self.painter.galley(rect.min, galley, theme::TEXT);
            event = event.or(response.clicked().then_some(GraphEvent::Select(label.element)));
        }
        event
    }

    fn draw_nodes(&self, ui: &Ui) -> Option<GraphEvent> {
        let mut event = None;
        for (index, name) in self.scenario.species.keys().enumerate() {
            let (position, element) = (self.node_position(index), GraphElement::Species(index));
            let (fill, colour) =
                (theme::species_colour(self.scenario, index), self.element_colour(element));
            self.painter.circle_filled(position, NODE_RADIUS, fill);
            let (side, anchor) = if self.node_direction(index).y > 0.0 {
                (1.0, Align2::CENTER_TOP)
            } else {
                (-1.0, Align2::CENTER_BOTTOM)
            };
            let text_position = position + vec2(0.0, side * (NODE_RADIUS + 3.0));
            let text_rect =
                self.painter.text(text_position, anchor, name, FontId::proportional(13.0), colour);
            let hit_rect =
                text_rect.union(Rect::from_center_size(position, Vec2::splat(3.0 * NODE_RADIUS)));
            let response =
                ui.interact(hit_rect, ui.id().with(("node", index)), Sense::CLICK | Sense::DRAG);
            set_accessible_label(&response, &format!("Node of {name}"));
            if element == self.selected || response.hovered() {
                self.painter.circle_stroke(position, NODE_RADIUS + 3.0, Stroke::new(1.5, colour));
            }
            let Some(pointer) = response.interact_pointer_pos() else { continue };
            if response.dragged() {
                self.draw_arrow(position, pointer, Stroke::new(2.0, theme::GREEN));
            }
            match self.find_node_near(pointer) {
                Some(target_index) if response.drag_stopped() && target_index != index => {
                    event = Some(GraphEvent::Connect { actor_index: index, target_index });
                }
                _ if response.clicked() || response.drag_stopped() => {
                    event = Some(GraphEvent::Select(element));
                }
                _ => {}
            }
        }
        event
    }

    fn find_node_near(&self, position: Pos2) -> Option<usize> {
        let distance = |index: &usize| self.node_position(*index).distance(position);
        (0..self.node_count())
            .min_by(|left, right| distance(left).total_cmp(&distance(right)))
            .filter(|index| distance(index) < 32.0)
    }
}
